package dev.spirvana.semantics;

import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Int;
import dev.spirvana.ir.Real;
import dev.spirvana.model.Type;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.TexelCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Takes floats apart into whole, fraction, mantissa and exponent, and packs them into words. */
final class FloatParts {
  private static final int SUBNORMAL_SCALE = 64;

  private FloatParts() {}

  /** Gives both parts as a struct or, if there is a pointer operand, stores the second there. */
  private static List<Int> both(
      Operands in, List<Int> first, Function<Type.Scalar, List<Int>> second) {
    if (in.count() == 1) {
      return Words.concat(first, second.apply(in.resultType().child(1).scalar()));
    }
    MemoryAccess.store(in, 1, second.apply(in.module().pointee(in.type(1)).scalar()));
    return first;
  }

  static List<Int> modf(Operands in) {
    List<Real> x = in.reals(0);
    List<Real> fractions =
        Words.map(
            x,
            v ->
                v.isInfinite()
                    .select(v.constant(0), v.abs().minus(v.abs().floor()))
                    .timesSignOf(v));
    return both(
        in,
        in.fromReals(in.type(0).scalar(), fractions),
        type -> in.fromReals(type, Words.map(x, Real::trunc)));
  }

  static List<Int> frexp(Operands in) {
    List<Real> mantissas = new ArrayList<>();
    List<Int> exponents = new ArrayList<>();
    for (Real x : in.reals(0)) {
      int fraction = fractionBits(x);
      Bool subnormal = x.abs().lessThan(x.isWide() ? Double.MIN_NORMAL : Float.MIN_NORMAL);
      Int bits = subnormal.select(x.times(Math.scalb(1.0, SUBNORMAL_SCALE)), x).bits();
      Int field = bits.field(fraction, bits.width() - 1 - fraction, false);
      Int exponent = field.minus(bias(x) - 1);
      Bool regular = x.abs().greaterThan(0).and(x.isInfinite().not());
      mantissas.add(regular.select(bits.minus(exponent.shiftLeft(fraction)).asReal(), x));
      exponents.add(
          regular
              .select(
                  exponent.low().minus(subnormal.select(SUBNORMAL_SCALE, 0)),
                  in.builder().integer(0))
              .widen(true));
    }
    return both(
        in, in.fromReals(in.type(0).scalar(), mantissas), type -> Words.flatten(type, exponents));
  }

  /**
   * Scales in three steps, since one power of two cannot span from the least float to the greatest.
   */
  static List<Int> ldexp(Operands in) {
    return in.fromReals(
        Words.zip(
            in.reals(0),
            in.ints(1, true),
            (x, given) -> {
              int reach = bias(x) - 1;
              Int total = given.max(-3 * reach).min(3 * reach).low();
              Int last = total.max(-reach).min(reach);
              Int middle = total.minus(last).max(-reach).min(reach);
              return x.times(powerOfTwo(x, total.minus(last).minus(middle)))
                  .times(powerOfTwo(x, middle))
                  .times(powerOfTwo(x, last));
            }));
  }

  private static Real powerOfTwo(Real like, Int exponent) {
    Int field = exponent.plus(bias(like));
    return (like.isWide() ? field.widen(false) : field).shiftLeft(fractionBits(like)).asReal();
  }

  private static int fractionBits(Real x) {
    return x.isWide() ? 52 : 23;
  }

  private static int bias(Real x) {
    return x.isWide() ? 1023 : 127;
  }

  static Meaning pack(Format format) {
    return in -> TexelCodec.encode(format, in.words(0));
  }

  static Meaning unpack(Format format) {
    return in -> TexelCodec.decode(format, in.words(0)).subList(0, format.channels().size());
  }
}
