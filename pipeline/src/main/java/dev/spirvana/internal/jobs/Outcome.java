package dev.spirvana.internal.jobs;

import dev.spirvana.internal.values.Plain;
import dev.spirvana.internal.values.Variant;
import dev.spirvana.program.Bindings;
import java.util.List;
import java.util.Map;

/**
 * What a job left behind.
 *
 * @param outputs {@link Plain} data by name
 * @param primitives a geometry shader's strips, each a list of the outputs of its vertices
 */
public record Outcome(
    Variant variant,
    Bindings bindings,
    Map<String, Object> outputs,
    boolean discarded,
    List<String> printed,
    List<List<Map<String, Object>>> primitives) {
  /** The outcome of a job that has only side effects. */
  public Outcome(Variant variant, Bindings bindings, List<String> printed) {
    this(variant, bindings, Map.of(), false, printed, List.of());
  }
}
