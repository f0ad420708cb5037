package dev.spirvana.jit.internal.kernel;

import dev.spirvana.batch.Batch;
import org.objectweb.asm.Type;

/** The names of the Vector API, and whether this JVM has it. */
public final class VectorApi {
  private static final String PACKAGE = "jdk/incubator/vector/";

  static final Type VECTOR = type("Vector");
  static final Type INT_VECTOR = type("IntVector");
  static final Type FLOAT_VECTOR = type("FloatVector");
  static final Type LONG_VECTOR = type("LongVector");
  static final Type DOUBLE_VECTOR = type("DoubleVector");
  static final Type MASK = type("VectorMask");
  static final Type SHUFFLE = type("VectorShuffle");
  static final Type SPECIES = type("VectorSpecies");
  static final Type OPERATORS = type("VectorOperators");
  static final Type UNARY = type("VectorOperators$Unary");
  static final Type BINARY = type("VectorOperators$Binary");
  static final Type ASSOCIATIVE = type("VectorOperators$Associative");
  static final Type TERNARY = type("VectorOperators$Ternary");
  static final Type COMPARISON = type("VectorOperators$Comparison");
  static final Type CONVERSION = type("VectorOperators$Conversion");

  /** The words in this machine's vectors; 1 if the JVM was started without the Vector API. */
  public static final int LANES = lanes();

  /** No vector kernel comes sooner, so compiling would only take a core from a shorter job. */
  public static final long DELAY_NANOS = 250_000_000;

  private VectorApi() {}

  private static Type type(String name) {
    return Type.getObjectType(PACKAGE + name);
  }

  private static int lanes() {
    if (ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
      return 1;
    }
    try {
      Class<?> shape = Class.forName(type("VectorShape").getClassName());
      int lanes =
          (Integer)
                  shape
                      .getMethod("vectorBitSize")
                      .invoke(shape.getMethod("preferredShape").invoke(null))
              / Integer.SIZE;
      // A vector holds whole quads, and a subgroup whole vectors.
      return lanes >= 4 && Batch.SUBGROUP % lanes == 0 ? lanes : 1;
    } catch (ReflectiveOperationException e) {
      return 1;
    }
  }
}
