package dev.spirvana.semantics;

import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Int;
import dev.spirvana.ir.Real;
import dev.spirvana.spirv.Op;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The instructions that compare and classify numbers. */
final class Comparisons {
  private Comparisons() {}

  static @Nullable Meaning of(Op op) {
    return switch (op) {
      case IEqual -> ints(false, (a, b) -> a.equalTo(b));
      case INotEqual -> ints(false, (a, b) -> a.equalTo(b).not());
      case ULessThan -> ints(false, (a, b) -> a.below(b));
      case UGreaterThan -> ints(false, (a, b) -> b.below(a));
      case ULessThanEqual -> ints(false, (a, b) -> b.below(a).not());
      case UGreaterThanEqual -> ints(false, (a, b) -> a.below(b).not());
      case SLessThan -> ints(true, (a, b) -> a.lessThan(b));
      case SGreaterThan -> ints(true, (a, b) -> b.lessThan(a));
      case SLessThanEqual -> ints(true, (a, b) -> b.lessThan(a).not());
      case SGreaterThanEqual -> ints(true, (a, b) -> a.lessThan(b).not());
      case FOrdEqual -> reals((a, b) -> a.equalTo(b));
      case FOrdNotEqual -> reals((a, b) -> a.lessThan(b).or(b.lessThan(a)));
      case FOrdLessThan -> reals((a, b) -> a.lessThan(b));
      case FOrdGreaterThan -> reals((a, b) -> b.lessThan(a));
      case FOrdLessThanEqual -> reals((a, b) -> a.atMost(b));
      case FOrdGreaterThanEqual -> reals((a, b) -> b.atMost(a));
      case FUnordEqual -> reals((a, b) -> a.lessThan(b).or(b.lessThan(a)).not());
      case FUnordNotEqual -> reals((a, b) -> a.equalTo(b).not());
      case FUnordLessThan -> reals((a, b) -> b.atMost(a).not());
      case FUnordGreaterThan -> reals((a, b) -> a.atMost(b).not());
      case FUnordLessThanEqual -> reals((a, b) -> b.lessThan(a).not());
      case FUnordGreaterThanEqual -> reals((a, b) -> a.lessThan(b).not());
      case IsNan -> in -> Words.map(in.reals(0), x -> x.isNaN().bits());
      case IsInf -> in -> Words.map(in.reals(0), x -> x.isInfinite().bits());
      default -> null;
    };
  }

  private static Meaning ints(boolean signed, BiFunction<Int, Int, Bool> test) {
    return in -> Words.zip(in.ints(0, signed), in.ints(1, signed), test.andThen(Bool::bits));
  }

  private static Meaning reals(BiFunction<Real, Real, Bool> test) {
    return in -> Words.zip(in.reals(0), in.reals(1), test.andThen(Bool::bits));
  }
}
