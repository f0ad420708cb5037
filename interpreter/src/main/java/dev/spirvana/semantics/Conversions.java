package dev.spirvana.semantics;

import dev.spirvana.ir.Int;
import dev.spirvana.ir.Real;
import dev.spirvana.model.Type;
import dev.spirvana.spirv.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The instructions that change a value's type. */
final class Conversions {
  private Conversions() {}

  static @Nullable Meaning of(Op op) {
    return switch (op) {
      case ConvertFToS -> toInteger(true);
      case ConvertFToU -> toInteger(false);
      case ConvertSToF -> toReal(true);
      case ConvertUToF -> toReal(false);
      case SConvert -> Componentwise.signed(a -> a.widen(true));
      case UConvert -> Componentwise.unsigned(a -> a);
      case FConvert -> Componentwise.real(x -> x);
      case Bitcast -> in -> fromBits(in.resultType(), toBits(in));
      case ConvertPtrToU -> in -> in.fromInts(toBits(in));
      case ConvertUToPtr ->
          in -> Pointer.fromAddress(in.ints(0, false).get(0).widen(false)).words();
      default -> null;
    };
  }

  /** Out of range, the result is undefined, and saturates. */
  private static Meaning toInteger(boolean signed) {
    return in -> {
      int width = in.resultType().scalar().width();
      return in.fromInts(
          Words.map(
              in.reals(0),
              x -> {
                Real source = width == 64 ? x.toDouble() : x;
                Int whole = signed || width < 32 ? source.toInt() : source.toUnsigned();
                int magnitude = signed ? width - 1 : width;
                if (width < whole.width()) {
                  Int most = whole.constant((1L << magnitude) - 1);
                  whole =
                      signed || width < 32
                          ? whole.min(most).max(signed ? most.not() : most.constant(0))
                          : whole.minUnsigned(most);
                }
                double end = Math.scalb(1.0, magnitude);
                return whole.undefinedIf(
                    () ->
                        x.lessThan(end).and(x.constant(signed ? -end : 0).atMost(x.trunc())).not(),
                    "a conversion of a float that does not fit the integer type");
              }));
    };
  }

  private static Meaning toReal(boolean signed) {
    return in -> {
      FloatControls controls = in.controls(in.resultType().scalar().width());
      return in.fromReals(
          Words.map(
              in.ints(0, signed),
              given -> {
                Int a =
                    controls.towardZero()
                        ? truncate(given, signed, controls.width() == 64 ? 53 : 24)
                        : given;
                return controls.width() == 64
                    ? a.toDouble(signed)
                    : signed ? a.toFloat() : a.toFloatUnsigned();
              }));
    };
  }

  /** Clears the bits of the magnitude that a float with so many digits cannot hold. */
  private static Int truncate(Int a, boolean signed, int digits) {
    Int size = signed ? a.abs() : a;
    Int excess = Bits.highest(size).low().minus(digits - 1).max(0);
    Int kept = size.shiftRight(excess).shiftLeft(excess);
    return signed ? a.lessThan(0).select(kept.negate(), kept) : kept;
  }

  /** The components of the first operand; a pointer is its 64-bit address. */
  private static List<Int> toBits(Operands in) {
    if (in.type(0) instanceof Type.Pointer) {
      return List.of(Pointer.of(in.words(0)).address());
    }
    return repack(
        in.ints(0, false), in.type(0).scalar().width(), Math.max(32, in.type(0).scalar().width()));
  }

  private static List<Int> fromBits(Type type, List<Int> bits) {
    int width = type instanceof Type.Pointer ? 64 : type.scalar().width();
    List<Int> components = repack(bits, bits.get(0).width(), width);
    if (type instanceof Type.Pointer) {
      return Pointer.fromAddress(components.get(0)).words();
    }
    return Words.flatten(type.scalar(), components).subList(0, type.words());
  }

  /** Regroups a little-endian string of bits. */
  static List<Int> repack(List<Int> parts, int from, int to) {
    if (from == to) {
      return parts;
    }
    if (from > to) {
      int each = from / to;
      return Words.generate(
          parts.size() * each, i -> parts.get(i / each).field(i % each * to, to, false).low());
    }
    int each = to / from;
    return Words.generate(
        (parts.size() + each - 1) / each,
        i -> {
          List<Int> group = parts.subList(i * each, Math.min(parts.size(), (i + 1) * each));
          List<Int> placed =
              Words.generate(
                  group.size(),
                  k -> (to == 64 ? group.get(k).widen(false) : group.get(k)).shiftLeft(k * from));
          return Words.reduce(placed, (a, b) -> a.or(b));
        });
  }
}
