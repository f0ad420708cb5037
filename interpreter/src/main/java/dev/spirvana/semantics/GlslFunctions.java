package dev.spirvana.semantics;

import static dev.spirvana.semantics.Componentwise.integer3;
import static dev.spirvana.semantics.Componentwise.real;
import static dev.spirvana.semantics.Componentwise.real2;
import static dev.spirvana.semantics.Componentwise.real3;
import static dev.spirvana.semantics.Componentwise.signed;
import static dev.spirvana.semantics.Componentwise.signed2;
import static dev.spirvana.semantics.Componentwise.unsigned;
import static dev.spirvana.semantics.Componentwise.unsigned2;

import dev.spirvana.error.UnsupportedFeatureException;
import dev.spirvana.ir.Exponentials;
import dev.spirvana.ir.Int;
import dev.spirvana.ir.Real;
import dev.spirvana.program.Harness;
import dev.spirvana.resource.Format;
import dev.spirvana.spirv.GlslStd450;
import dev.spirvana.spirv.Op;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/** The extended instruction set GLSL.std.450. */
final class GlslFunctions {
  private static final int LARGEST_MULTIPLIED_POWER = 256;

  private GlslFunctions() {}

  static Meaning of(GlslStd450 function) {
    return switch (function) {
      case Round, RoundEven -> real(Real::roundEven);
      case Trunc -> real(Real::trunc);
      case Floor -> real(Real::floor);
      case Ceil -> real(Real::ceil);
      case Fract -> real(x -> x.minus(x.floor()));
      case FAbs -> real(Real::abs);
      case SAbs -> signed(Int::abs);
      case FSign ->
          real(x -> x.abs().greaterThan(0).select(x.constant(1).timesSignOf(x), x.constant(0)));
      case SSign -> signed(a -> a.max(-1).min(1));
      case Radians -> real(x -> x.times(Math.PI / 180));
      case Degrees -> real(x -> x.times(180 / Math.PI));
      case Sin -> single(Trigonometry::sin);
      case Cos -> single(Trigonometry::cos);
      case Tan -> single(Trigonometry::tan);
      case Asin -> single(Trigonometry::asin);
      case Acos -> single(Trigonometry::acos);
      case Atan -> single(x -> Trigonometry.atan2(x, x.constant(1)));
      case Atan2 -> real2(GlslFunctions::atan2);
      case Sinh -> single(Trigonometry::sinh);
      case Cosh -> single(Trigonometry::cosh);
      case Tanh -> single(Trigonometry::tanh);
      case Asinh -> single(Trigonometry::asinh);
      case Acosh -> single(Trigonometry::acosh);
      case Atanh -> single(Trigonometry::atanh);
      case Pow -> GlslFunctions::pow;
      case Exp -> single(Exponentials::exp);
      case Exp2 -> single(Exponentials::exp2);
      case Log -> single(x -> ofPositive(x, Exponentials.log(x), "log"));
      case Log2 -> single(x -> ofPositive(x, Exponentials.log2(x), "log2"));
      case Sqrt ->
          real(x -> x.sqrt().undefinedIf(() -> x.lessThan(0), "sqrt of a negative number"));
      case InverseSqrt -> real(x -> ofPositive(x, x.sqrt().reciprocal(), "inversesqrt"));
      case Determinant -> in -> in.fromReal(LinearAlgebra.Matrix.of(in, 0).determinant());
      case MatrixInverse -> in -> in.fromReals(LinearAlgebra.Matrix.of(in, 0).inverse());
      case Modf, ModfStruct -> FloatParts::modf;
      case Frexp, FrexpStruct -> FloatParts::frexp;
      case Ldexp -> FloatParts::ldexp;
      case FMin -> constantLast((x, y) -> x.min(y));
      case FMax -> constantLast((x, y) -> x.max(y));
      case FClamp -> real3((x, low, high) -> ordered(x.max(low).min(high), low, high));
      case NMin -> real2(GlslFunctions::minNumber);
      case NMax -> real2(GlslFunctions::maxNumber);
      case NClamp ->
          real3((x, low, high) -> ordered(minNumber(maxNumber(x, low), high), low, high));
      case UMin -> unsigned2(Int::minUnsigned);
      case UMax -> unsigned2(Int::maxUnsigned);
      case SMin -> signed2((a, b) -> a.min(b));
      case SMax -> signed2((a, b) -> a.max(b));
      case UClamp -> integer3(false, (a, low, high) -> a.maxUnsigned(low).minUnsigned(high));
      case SClamp -> integer3(true, (a, low, high) -> a.max(low).min(high));
      case FMix -> real3((x, y, a) -> y.fma(a, x.times(a.constant(1).minus(a))));
      case Step -> real2((edge, x) -> x.lessThan(edge).select(x.constant(0), x.constant(1)));
      case SmoothStep -> real3(GlslFunctions::smoothStep);
      case Fma -> real3(Real::fma);
      case PackSnorm4x8 -> FloatParts.pack(Format.R8G8B8A8_SNORM);
      case PackUnorm4x8 -> FloatParts.pack(Format.R8G8B8A8_UNORM);
      case PackSnorm2x16 -> FloatParts.pack(Format.R16G16_SNORM);
      case PackUnorm2x16 -> FloatParts.pack(Format.R16G16_UNORM);
      case PackHalf2x16 -> FloatParts.pack(Format.R16G16_SFLOAT);
      case UnpackSnorm4x8 -> FloatParts.unpack(Format.R8G8B8A8_SNORM);
      case UnpackUnorm4x8 -> FloatParts.unpack(Format.R8G8B8A8_UNORM);
      case UnpackSnorm2x16 -> FloatParts.unpack(Format.R16G16_SNORM);
      case UnpackUnorm2x16 -> FloatParts.unpack(Format.R16G16_UNORM);
      case UnpackHalf2x16 -> FloatParts.unpack(Format.R16G16_SFLOAT);
      case PackDouble2x32, UnpackDouble2x32 -> in -> in.words(0);
      case Length -> in -> in.fromReal(LinearAlgebra.length(in.reals(0)));
      case Distance ->
          in ->
              in.fromReal(
                  LinearAlgebra.length(Words.zip(in.reals(0), in.reals(1), (a, b) -> a.minus(b))));
      case Cross -> in -> in.fromReals(LinearAlgebra.cross(in.reals(0), in.reals(1)));
      case Normalize -> in -> in.fromReals(LinearAlgebra.normalize(in.reals(0)));
      case FaceForward ->
          in -> in.fromReals(LinearAlgebra.faceForward(in.reals(0), in.reals(1), in.reals(2)));
      case Reflect -> in -> in.fromReals(LinearAlgebra.reflect(in.reals(0), in.reals(1)));
      case Refract ->
          in -> in.fromReals(LinearAlgebra.refract(in.reals(0), in.reals(1), in.real(2)));
      case FindILsb -> unsigned(a -> Bits.lowest(a).widen(true));
      case FindUMsb -> unsigned(a -> Bits.highest(a).widen(true));
      case FindSMsb -> signed(a -> Bits.highest(a.max(a.not())).widen(true));
      case InterpolateAtCentroid ->
          in -> StageInstructions.interpolate(in, new Harness.Position.Centroid());
      case InterpolateAtSample ->
          in -> StageInstructions.interpolate(in, new Harness.Position.Sample(in.index(1)));
      case InterpolateAtOffset ->
          in ->
              StageInstructions.interpolate(
                  in, new Harness.Position.Offset(in.reals(1).get(0), in.reals(1).get(1)));
      default ->
          throw new UnsupportedFeatureException("GLSL.std.450 " + function + " is not supported");
    };
  }

  /** A function that the specification defines for no wider type than float. */
  private static Meaning single(UnaryOperator<Real> formula) {
    return real(x -> formula.apply(x.toFloat()));
  }

  private static Real ofPositive(Real x, Real result, String function) {
    return result.undefinedIf(
        () -> x.atMost(x.constant(0)), function + " of a number that is not positive");
  }

  private static Real ordered(Real result, Real low, Real high) {
    return result.undefinedIf(
        () -> high.lessThan(low), "clamp with its lower bound above its upper");
  }

  private static Real atan2(Real y, Real x) {
    return Trigonometry.atan2(y.toFloat(), x.toFloat())
        .undefinedIf(() -> y.equalTo(0).and(x.equalTo(0)), "atan of 0 over 0");
  }

  /**
   * Shaders rely on {@code max(0.0, x)} hiding a NaN, as it does on GPUs, whichever comes first.
   */
  private static Meaning constantLast(BinaryOperator<Real> formula) {
    return in ->
        real2(in.module().isConstant(in.literal(0)) ? (x, y) -> formula.apply(y, x) : formula)
            .apply(in);
  }

  static Real minNumber(Real x, Real y) {
    return y.isNaN().select(x, x.min(y));
  }

  static Real maxNumber(Real x, Real y) {
    return y.isNaN().select(x, x.max(y));
  }

  /** Hermite interpolation. Shaders commonly pass falling edges, and get what GPUs give. */
  private static Real smoothStep(Real low, Real high, Real x) {
    Real t = x.minus(low).over(high.minus(low)).clamp(0, 1);
    return t.times(t)
        .times(t.fma(-2, 3))
        .undefinedIf(() -> low.equalTo(high), "smoothstep between equal edges");
  }

  private static List<Int> pow(Operands in) {
    boolean constant =
        in.module().isConstant(in.literal(1))
            && in.type(1).scalar().width() <= 32
            && in.module().definition(in.literal(1)).op() != Op.Undef;
    return real2((x, y) ->
            pow(
                x.toFloat(),
                y.toFloat(),
                constant ? Float.intBitsToFloat(y.bits().constantValue()) : Float.NaN))
        .apply(in);
  }

  /**
   * Small whole constant powers multiply. Only squares and fourth powers then accept a negative
   * base.
   */
  private static Real pow(Real base, Real exponent, float constant) {
    if (constant == 2 || constant == 4) {
      return multiplied(base, (int) constant);
    }
    Real power;
    if (constant >= 1 && constant <= LARGEST_MULTIPLIED_POWER && constant == (int) constant) {
      power = base.lessThan(0).select(base.constant(Double.NaN), multiplied(base, (int) constant));
    } else {
      power = constant == 0.5f ? base.sqrt() : Exponentials.pow(base, exponent);
    }
    return power
        .undefinedIf(() -> base.lessThan(0), "pow of a negative base")
        .undefinedIf(
            () -> base.equalTo(0).and(exponent.atMost(base.constant(0))),
            "pow of zero to a power that is not positive");
  }

  private static Real multiplied(Real base, int power) {
    if (power == 1) {
      return base;
    }
    Real root = multiplied(base, power / 2);
    return power % 2 == 0 ? root.times(root) : root.times(root).times(base);
  }
}
