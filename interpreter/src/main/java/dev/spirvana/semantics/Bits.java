package dev.spirvana.semantics;

import static dev.spirvana.semantics.Componentwise.unsigned;
import static dev.spirvana.semantics.Componentwise.unsigned2;

import dev.spirvana.ir.Int;
import dev.spirvana.spirv.Op;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** The instructions on bits. They serve for truth values too, which are all zeros or all ones. */
final class Bits {
  private Bits() {}

  static @Nullable Meaning of(Op op) {
    return switch (op) {
      case Not, LogicalNot -> unsigned(Int::not);
      case BitwiseAnd, LogicalAnd -> unsigned2((a, b) -> a.and(b));
      case BitwiseOr, LogicalOr -> unsigned2((a, b) -> a.or(b));
      case BitwiseXor, LogicalNotEqual -> unsigned2((a, b) -> a.xor(b));
      case LogicalEqual -> unsigned2((a, b) -> a.xor(b).not());
      case Any -> in -> List.of(Words.reduce(in.words(0), (a, b) -> a.or(b)));
      case All -> in -> List.of(Words.reduce(in.words(0), (a, b) -> a.and(b)));
      case ShiftLeftLogical -> shift(false, (a, n) -> a.shiftLeft(n));
      case ShiftRightLogical -> shift(false, (a, n) -> a.shiftRight(n));
      case ShiftRightArithmetic -> shift(true, (a, n) -> a.shiftRightSigned(n));
      case BitFieldInsert -> Bits::insert;
      case BitFieldUExtract -> extract(false);
      case BitFieldSExtract -> extract(true);
      case BitCount -> unsigned(Bits::count);
      case BitReverse ->
          in ->
              unsigned(a -> reverse(a).shiftRight(a.width() - in.type(0).scalar().width()))
                  .apply(in);
      default -> null;
    };
  }

  private static Meaning shift(boolean signed, BinaryOperator<Int> shift) {
    return in -> {
      int width = in.type(0).scalar().width();
      return in.fromInts(
          Words.zip(
              in.ints(0, signed),
              in.ints(1, false),
              (a, n) ->
                  shift
                      .apply(a, n.low())
                      .undefinedIf(
                          () -> n.below(width).not(), "a shift by the operand's width or more")));
    };
  }

  /** The lowest {@code count} bits, for a count up to the whole width. */
  private static Int lowBits(Int like, Int count) {
    return count
        .lessThan(like.width())
        .select(like.constant(-1).shiftLeft(count).not(), like.constant(-1));
  }

  private static List<Int> insert(Operands in) {
    Int offset = in.index(2);
    Int count = in.index(3);
    return in.fromInts(
        Words.zip(
            in.ints(0, false),
            in.ints(1, false),
            (base, inserted) -> {
              Int field = lowBits(base, count).shiftLeft(offset);
              return inField(
                  in,
                  base.and(field.not()).or(inserted.shiftLeft(offset).and(field)),
                  offset,
                  count);
            }));
  }

  private static Meaning extract(boolean signed) {
    return in -> {
      Int offset = in.index(1);
      Int count = in.index(2);
      return in.fromInts(
          Words.map(
              in.ints(0, false),
              base -> {
                Int field = base.shiftRight(offset).and(lowBits(base, count));
                Int unused = count.constant(base.width()).minus(count);
                return inField(
                    in,
                    signed ? field.shiftLeft(unused).shiftRightSigned(unused) : field,
                    offset,
                    count);
              }));
    };
  }

  private static Int inField(Operands in, Int result, Int offset, Int count) {
    int width = in.type(0).scalar().width();
    return result.undefinedIf(
        () -> offset.maxUnsigned(count).maxUnsigned(offset.plus(count)).below(width + 1).not(),
        "a bit field past the end of its operand");
  }

  static Int count(Int a) {
    if (a.isWide()) {
      return count(a.low()).plus(count(a.high()));
    }
    Int pairs = a.minus(a.shiftRight(1).and(0x55555555));
    Int nibbles = pairs.and(0x33333333).plus(pairs.shiftRight(2).and(0x33333333));
    return nibbles.plus(nibbles.shiftRight(4)).and(0x0f0f0f0f).times(0x01010101).shiftRight(24);
  }

  private static Int reverse(Int a) {
    if (a.isWide()) {
      return reverse(a.high()).withHigh(reverse(a.low()));
    }
    Int bits = a;
    for (int size = 1; size < 32; size *= 2) {
      int even = (int) (0xffffffffL / ((1L << size) + 1));
      bits = bits.shiftRight(size).and(even).or(bits.and(even).shiftLeft(size));
    }
    return bits;
  }

  /** The position of the highest set bit, or -1: the exponent of the number as a float. */
  static Int highest(Int a) {
    if (a.isWide()) {
      return a.high().equalTo(0).select(highest(a.low()), highest(a.high()).plus(32)).widen(true);
    }
    // With the bit after the highest cleared, the conversion cannot round up to the next power of
    // two.
    return a.and(a.shiftRight(1).not())
        .toFloat()
        .bits()
        .field(23, 8, false)
        .minus(127)
        .max(-1)
        .max(a.shiftRightSigned(31).and(32).minus(1));
  }

  /** The position of the lowest set bit, or -1. */
  static Int lowest(Int a) {
    return highest(a.and(a.negate()));
  }
}
