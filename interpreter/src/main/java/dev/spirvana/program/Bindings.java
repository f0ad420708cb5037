package dev.spirvana.program;

import dev.spirvana.batch.Batch;
import dev.spirvana.model.Variable;
import dev.spirvana.resource.Buffer;
import dev.spirvana.resource.Descriptor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The resources for one entry point's variables. */
public final class Bindings {
  private final Map<Integer, List<Descriptor>> descriptors = new HashMap<>();
  private final List<Buffer> addressed = new ArrayList<>();

  /**
   * Binds a variable to a descriptor for each element, the last index of nested arrays varying
   * fastest.
   */
  public Bindings bind(Variable variable, List<? extends Descriptor> elements) {
    descriptors.put(variable.id(), List.copyOf(elements));
    return this;
  }

  /** What a variable is bound to; empty if nothing. */
  public List<Descriptor> get(Variable variable) {
    return descriptors.getOrDefault(variable.id(), List.of());
  }

  /**
   * Makes a buffer reachable through pointers and gives its address, which depends only on the
   * order of calls.
   */
  public long addressOf(Buffer buffer) {
    if (!addressed.contains(buffer)) {
      addressed.add(buffer);
    }
    return (long) (Batch.FIRST_ADDRESSED + addressed.indexOf(buffer)) << 32;
  }

  public List<Buffer> addressed() {
    return Collections.unmodifiableList(addressed);
  }
}
