package dev.spirvana.semantics;

import dev.spirvana.ir.Int;
import dev.spirvana.ir.Real;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/** Lifts formulas on numbers to meanings on scalars, vectors and matrices. */
final class Componentwise {
  private Componentwise() {}

  static Meaning real(UnaryOperator<Real> formula) {
    return in -> in.fromReals(Words.map(in.reals(0), formula));
  }

  static Meaning real2(BinaryOperator<Real> formula) {
    return in -> in.fromReals(Words.zip(in.reals(0), in.reals(1), formula));
  }

  static Meaning real3(Words.Ternary<Real> formula) {
    return in -> in.fromReals(Words.zip(in.reals(0), in.reals(1), in.reals(2), formula));
  }

  static Meaning signed(UnaryOperator<Int> formula) {
    return in -> in.fromInts(Words.map(in.ints(0, true), formula));
  }

  static Meaning unsigned(UnaryOperator<Int> formula) {
    return in -> in.fromInts(Words.map(in.ints(0, false), formula));
  }

  static Meaning signed2(BinaryOperator<Int> formula) {
    return in -> in.fromInts(Words.zip(in.ints(0, true), in.ints(1, true), formula));
  }

  static Meaning unsigned2(BinaryOperator<Int> formula) {
    return in -> in.fromInts(Words.zip(in.ints(0, false), in.ints(1, false), formula));
  }

  static Meaning integer3(boolean signed, Words.Ternary<Int> formula) {
    return in ->
        in.fromInts(Words.zip(in.ints(0, signed), in.ints(1, signed), in.ints(2, signed), formula));
  }
}
