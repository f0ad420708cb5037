package dev.spirvana.batch;

import dev.spirvana.ir.Prim;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** Applies one primitive to a range of lanes. */
public abstract class LaneLoop {
  private static final Map<Prim, LaneLoop> LOOPS = new ConcurrentHashMap<>();
  private static final byte[] TEMPLATE = template();

  LaneLoop() {}

  public abstract void run(int[] result, int[] a, int[] b, int[] c, int from, int to);

  /**
   * Each primitive gets its own copy of {@link LaneLoopTemplate}. In the copy the primitive is a
   * constant, so the JVM inlines and vectorises its one definition.
   */
  public static LaneLoop of(Prim prim) {
    return LOOPS.computeIfAbsent(prim, LaneLoop::define);
  }

  private static LaneLoop define(Prim prim) {
    try {
      Class<?> copy =
          MethodHandles.lookup().defineHiddenClassWithClassData(TEMPLATE, prim, true).lookupClass();
      return copy.asSubclass(LaneLoop.class).getDeclaredConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot define the loop for " + prim, e);
    }
  }

  private static byte[] template() {
    try (InputStream in = LaneLoop.class.getResourceAsStream("LaneLoopTemplate.class")) {
      return Objects.requireNonNull(in).readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
