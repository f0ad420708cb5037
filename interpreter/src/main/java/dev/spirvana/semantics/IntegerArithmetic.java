package dev.spirvana.semantics;

import static dev.spirvana.semantics.Componentwise.signed2;
import static dev.spirvana.semantics.Componentwise.unsigned;
import static dev.spirvana.semantics.Componentwise.unsigned2;

import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Int;
import dev.spirvana.spirv.Op;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** The core instructions on integers. */
final class IntegerArithmetic {
  private static final String BY_ZERO = "integer division by zero";

  private IntegerArithmetic() {}

  static @Nullable Meaning of(Op op) {
    return switch (op) {
      case SNegate -> unsigned(Int::negate);
      case IAdd -> unsigned2((a, b) -> a.plus(b));
      case ISub -> unsigned2((a, b) -> a.minus(b));
      case IMul -> unsigned2((a, b) -> a.times(b));
      case UDiv -> unsigned2(dividing((a, b) -> a.over(b, false)));
      case SDiv -> signed2(dividing((a, b) -> a.over(b, true)));
      case UMod -> unsigned2(dividing((a, b) -> a.remainder(b, false)));
      case SRem -> signed2(dividing((a, b) -> a.remainder(b, true)));
      case SMod -> signed2(dividing(IntegerArithmetic::modulo));
      case IAddCarry ->
          in ->
              pair(
                  in,
                  false,
                  (a, b) -> a.plus(b),
                  (a, b) -> carry(a, b, in.type(0).scalar().width()));
      case ISubBorrow ->
          in -> pair(in, false, (a, b) -> a.minus(b), (a, b) -> a.below(b).select(1, 0));
      case UMulExtended -> in -> productPair(in, false);
      case SMulExtended -> in -> productPair(in, true);
      case SDot -> dot(true, true, false);
      case UDot -> dot(false, false, false);
      case SUDot -> dot(true, false, false);
      case SDotAccSat -> dot(true, true, true);
      case UDotAccSat -> dot(false, false, true);
      case SUDotAccSat -> dot(true, false, true);
      default -> null;
    };
  }

  private static BinaryOperator<Int> dividing(BinaryOperator<Int> formula) {
    return (a, b) -> formula.apply(a, b).undefinedIf(() -> b.equalTo(0), BY_ZERO);
  }

  /** Has the sign of the divisor. */
  private static Int modulo(Int a, Int b) {
    if (b.isConstant()
        && !b.isWide()
        && b.constantValue() > 0
        && Integer.bitCount(b.constantValue()) == 1) {
      return a.and(b.minus(1));
    }
    Int remainder = a.remainder(b, true);
    return remainder
        .nonZero()
        .and(remainder.xor(b).lessThan(0))
        .select(remainder.plus(b), remainder);
  }

  private static Int carry(Int a, Int b, int width) {
    return width < 32 ? a.plus(b).shiftRight(width) : a.plus(b).below(a).select(1, 0);
  }

  private static List<Int> productPair(Operands in, boolean signed) {
    int width = in.type(0).scalar().width();
    return pair(
        in,
        signed,
        (a, b) -> a.times(b),
        (a, b) -> width < 32 ? a.times(b).shiftRight(width) : a.timesHigh(b, signed));
  }

  /** A struct of two members, each of the operands' type. */
  private static List<Int> pair(
      Operands in, boolean signed, BinaryOperator<Int> low, BinaryOperator<Int> high) {
    List<Int> a = in.ints(0, signed);
    List<Int> b = in.ints(1, signed);
    return Words.flatten(
        in.type(0).scalar(), Words.concat(Words.zip(a, b, low), Words.zip(a, b, high)));
  }

  private static Meaning dot(boolean firstSigned, boolean secondSigned, boolean accumulates) {
    return in -> {
      List<Int> products =
          Words.zip(
              factors(in, 0, firstSigned), factors(in, 1, secondSigned), (a, b) -> a.times(b));
      Int sum = Words.reduce(products, (a, b) -> a.plus(b));
      int width = in.resultType().scalar().width();
      return in.fromInts(
          List.of(
              accumulates
                  ? saturatingSum(sum, in.ints(2, firstSigned).get(0), firstSigned, width)
                  : sum));
    };
  }

  /** A scalar holds four packed bytes. */
  private static List<Int> factors(Operands in, int operand, boolean signed) {
    List<Int> given = in.ints(operand, signed);
    List<Int> factors =
        given.size() > 1 ? given : Words.generate(4, i -> given.get(0).field(8 * i, 8, signed));
    return in.resultType().words() == 2
        ? Words.map(factors, factor -> factor.widen(signed))
        : factors;
  }

  private static Int saturatingSum(Int a, Int b, boolean signed, int width) {
    Int sum = a.plus(b);
    Int most = a.constant(-1L >>> (64 - width + (signed ? 1 : 0)));
    if (width < 32) {
      return signed ? sum.min(most).max(most.not()) : sum.min(most);
    }
    Bool overflows = signed ? sum.xor(a).and(sum.xor(b)).lessThan(0) : sum.below(a);
    return overflows.select(signed ? a.lessThan(0).select(most.not(), most) : most, sum);
  }
}
