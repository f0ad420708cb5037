package dev.spirvana.debugger.value;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.Type;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoublePredicate;
import java.util.function.LongBinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** What the operators and functions of an {@link Expression} do. */
final class Operators {
  private static final Type.Scalar BOOL = new Type.Scalar(Type.Kind.BOOL, 32);
  private static final Type.Scalar LONG = new Type.Scalar(Type.Kind.SINT, 64);
  static final Type.Scalar FLOAT = new Type.Scalar(Type.Kind.FLOAT, 32);
  static final Type.Scalar DOUBLE = new Type.Scalar(Type.Kind.FLOAT, 64);

  private record Arithmetic(LongBinaryOperator whole, DoubleBinaryOperator real) {}

  private static final Map<String, Arithmetic> ARITHMETIC =
      Map.of(
          "+", new Arithmetic((a, b) -> a + b, (a, b) -> a + b),
          "-", new Arithmetic((a, b) -> a - b, (a, b) -> a - b),
          "*", new Arithmetic((a, b) -> a * b, (a, b) -> a * b),
          "/", new Arithmetic((a, b) -> a / divisor(b), (a, b) -> a / b),
          "%", new Arithmetic((a, b) -> a % divisor(b), (a, b) -> a % b));

  /** Each takes the sign of a difference, or NaN for an unordered pair. */
  private static final Map<String, DoublePredicate> COMPARISONS =
      Map.of(
          "<",
          d -> d < 0,
          "<=",
          d -> d <= 0,
          ">",
          d -> d > 0,
          ">=",
          d -> d >= 0,
          "==",
          d -> d == 0);

  static final Map<String, UnaryOperator<LiveValue>> FUNCTIONS =
      Map.of(
          "isnan", v -> bool(v.leaves().anyMatch(leaf -> Double.isNaN(real(leaf)))),
          "isinf", v -> bool(v.leaves().anyMatch(leaf -> Double.isInfinite(real(leaf)))),
          "abs", v -> componentwise(v, v, (x, same) -> real(x) < 0 ? negate(x) : x),
          "length",
              v -> real(FLOAT, Math.sqrt(v.leaves().mapToDouble(x -> real(x) * real(x)).sum())));

  private Operators() {}

  static LiveValue bool(boolean value) {
    return Stored.of(BOOL, value ? -1 : 0);
  }

  static LiveValue whole(long value) {
    return Stored.of(LONG, (int) value, (int) (value >> 32));
  }

  static LiveValue real(Type.Scalar type, double value) {
    long bits = type.encodeFloat(value);
    return Stored.of(type, (int) bits, (int) (bits >> 32));
  }

  static LiveValue vector(List<LiveValue> components) {
    return components.size() == 1
        ? components.get(0)
        : new Parts(
            new Type.Vector(components.get(0).type().scalar(), components.size()),
            components.size(),
            components::get);
  }

  static boolean truth(LiveValue value) {
    return real(value) != 0;
  }

  static Number number(LiveValue value) {
    Object scalar = value.scalar();
    return scalar instanceof Boolean truth ? Integer.valueOf(truth ? 1 : 0) : (Number) scalar;
  }

  private static double real(LiveValue value) {
    return number(value).doubleValue();
  }

  static LiveValue negate(LiveValue value) {
    return binary("*", whole(-1), value);
  }

  /** Any operator but the two that may skip their right side. A vector's == holds if all do. */
  static LiveValue binary(String operator, LiveValue left, LiveValue right) {
    Arithmetic arithmetic = ARITHMETIC.get(operator);
    if (arithmetic != null) {
      return componentwise(
          left,
          right,
          (a, b) ->
              isReal(a) || isReal(b)
                  ? real(
                      a.type().equals(DOUBLE) || b.type().equals(DOUBLE) ? DOUBLE : FLOAT,
                      arithmetic.real().applyAsDouble(real(a), real(b)))
                  : whole(
                      arithmetic
                          .whole()
                          .applyAsLong(number(a).longValue(), number(b).longValue())));
    }
    DoublePredicate comparison = COMPARISONS.get(operator);
    if (comparison == null) {
      return bool(!truth(binary("==", left, right)));
    }
    LiveValue each = componentwise(left, right, (a, b) -> bool(comparison.test(order(a, b))));
    return operator.equals("==") ? bool(each.leaves().allMatch(Operators::truth)) : each;
  }

  private static double order(LiveValue a, LiveValue b) {
    if (isReal(a) || isReal(b)) {
      return real(a) == real(b) ? 0 : real(a) - real(b);
    }
    return new BigInteger(number(a).toString()).compareTo(new BigInteger(number(b).toString()));
  }

  private static boolean isReal(LiveValue value) {
    return value.type().scalar().kind() == Type.Kind.FLOAT;
  }

  private static long divisor(long value) {
    if (value == 0) {
      throw new InvalidInputException("the expression divides by zero");
    }
    return value;
  }

  private static LiveValue componentwise(
      LiveValue left, LiveValue right, BinaryOperator<LiveValue> operator) {
    int leftCount = left.type() instanceof Type.Vector ? left.length() : 1;
    int rightCount = right.type() instanceof Type.Vector ? right.length() : 1;
    if (leftCount != rightCount && Math.min(leftCount, rightCount) > 1) {
      throw new InvalidInputException("cannot combine " + left.type() + " with " + right.type());
    }
    return vector(
        IntStream.range(0, Math.max(leftCount, rightCount))
            .mapToObj(i ->
                operator.apply(
                    leftCount > 1 ? left.child(i) : left, rightCount > 1 ? right.child(i) : right))
            .toList());
  }
}
