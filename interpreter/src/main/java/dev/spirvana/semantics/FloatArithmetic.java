package dev.spirvana.semantics;

import static dev.spirvana.semantics.Componentwise.real;
import static dev.spirvana.semantics.Componentwise.real2;
import static dev.spirvana.semantics.Componentwise.real3;

import dev.spirvana.ir.Real;
import dev.spirvana.ir.SmallFloats;
import dev.spirvana.spirv.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The core instructions on floats. */
final class FloatArithmetic {
  private FloatArithmetic() {}

  /** An operation that the rounding mode applies to. */
  @FunctionalInterface
  private interface Rounded {
    Real apply(FloatControls controls, Real a, Real b);
  }

  static @Nullable Meaning of(Op op) {
    return switch (op) {
      case FNegate -> real(Real::negate);
      case FAdd -> rounded(FloatControls::sum);
      case FSub -> rounded(FloatControls::difference);
      case FMul, VectorTimesScalar, MatrixTimesScalar -> rounded(FloatControls::product);
      case FDiv -> real2(Real::over);
      case FRem -> real2((x, y) -> remainder(x, y, x.over(y).trunc()));
      case FMod -> real2((x, y) -> remainder(x, y, x.over(y).floor()));
      case FmaKHR -> real3(Real::fma);
      case QuantizeToF16 -> real(FloatArithmetic::quantize);
      default -> null;
    };
  }

  /** A scalar second operand serves for all components. */
  private static Meaning rounded(Rounded operation) {
    return in -> {
      FloatControls controls = in.controls(in.resultType().scalar().width());
      List<Real> a = in.reals(0);
      List<Real> b = in.reals(1);
      return in.fromReals(
          Words.generate(a.size(), i -> operation.apply(controls, a.get(i), b.get(i % b.size()))));
    };
  }

  private static Real remainder(Real x, Real y, Real quotient) {
    return x.minus(y.times(quotient))
        .undefinedIf(() -> y.equalTo(0), "a remainder of division by zero");
  }

  private static Real quantize(Real x) {
    Real half = SmallFloats.fromHalf(SmallFloats.toHalf(x));
    return half.abs().lessThan(0x1p-14).select(x.signBit().asReal(), half);
  }
}
