package dev.spirvana.batch;

import dev.spirvana.ir.Prim;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Applies one primitive to a range of lanes. */
public abstract class LaneLoop {
  private static final @Nullable LaneLoop[] LOOPS = new LaneLoop[Prim.values().length];
  private static final byte[] TEMPLATE = template();

  LaneLoop() {}

  public abstract void run(int[] result, int[] a, int[] b, int[] c, int from, int to);

  /**
   * Each primitive gets its own copy of {@link LaneLoopTemplate}. In the copy the primitive is a
   * constant, so the JVM inlines and vectorises its one definition.
   */
  public static LaneLoop of(Prim prim) {
    LaneLoop loop = LOOPS[prim.ordinal()];
    return loop != null ? loop : define(prim);
  }

  private static synchronized LaneLoop define(Prim prim) {
    LaneLoop loop = LOOPS[prim.ordinal()];
    if (loop == null) {
      try {
        Class<?> copy =
            MethodHandles.lookup()
                .defineHiddenClassWithClassData(TEMPLATE, prim, true)
                .lookupClass();
        loop = copy.asSubclass(LaneLoop.class).getDeclaredConstructor().newInstance();
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("cannot define the loop for " + prim, e);
      }
      LOOPS[prim.ordinal()] = loop;
    }
    return loop;
  }

  private static byte[] template() {
    try (InputStream in = LaneLoop.class.getResourceAsStream("LaneLoopTemplate.class")) {
      return Objects.requireNonNull(in).readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
