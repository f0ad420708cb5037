package dev.spirvana.benchmarks.compare;

import dev.spirvana.conformance.internal.script.DataType;
import dev.spirvana.model.Type;
import dev.spirvana.resource.Buffer;
import java.util.Arrays;

/**
 * How near an output is to the reference.
 *
 * @param error 0 for the same bits
 */
record Agreement(double error, boolean holds) {
  /** Vulkan leaves drivers room in filtering, coverage and the last bits of arithmetic. */
  private static final double ROOM = 1.0 / 255;

  /**
   * Compares the outputs of first frames, and also of last ones unless frames build on one another.
   *
   * @param exact whether only the same bits will do
   */
  static Agreement of(DataType type, Trial reference, Trial other, boolean exact) {
    double error = error(type, reference.first(), other.first());
    if (Arrays.equals(reference.first(), reference.last())) {
      error = Math.max(error, error(type, reference.last(), other.last()));
    }
    Type.Scalar scalar = type.scalarOf(0);
    boolean integers = scalar.kind() != Type.Kind.FLOAT && scalar.width() > 8;
    return new Agreement(error, (exact || integers) ? error == 0 : error < ROOM);
  }

  /** The mean difference: of bytes over 255, and of other numbers over their mean size. */
  private static double error(DataType type, byte[] reference, byte[] other) {
    if (Arrays.equals(reference, other)) {
      return 0;
    }
    Buffer left = Buffer.of(reference);
    Buffer right = Buffer.of(other);
    int count = reference.length / type.stride() * type.fields().size();
    double difference = 0;
    double size = 0;
    for (int i = 0; i < count; i++) {
      Type.Scalar scalar = type.scalarOf(i);
      double a = ((Number) scalar.decode(type.read(left, 0, i))).doubleValue();
      double b = ((Number) scalar.decode(type.read(right, 0, i))).doubleValue();
      difference += Double.compare(a, b) == 0 ? 0 : Math.abs(a - b);
      size += scalar.width() == 8 ? 255 : Double.isFinite(a) ? Math.abs(a) : 0;
    }
    return difference == 0 ? 0 : difference / size;
  }
}
