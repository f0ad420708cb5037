package dev.spirvana.semantics;

import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Real;
import dev.spirvana.model.Type;
import dev.spirvana.spirv.Op;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Products of vectors and matrices, and geometry. Sums of products use fused multiply-add. */
final class LinearAlgebra {
  private LinearAlgebra() {}

  /** The entries of a matrix, column after column. */
  record Matrix(List<Real> entries, int rows) {
    static Matrix of(Operands in, int operand) {
      Type type = in.type(operand);
      return new Matrix(
          in.reals(operand),
          type instanceof Type.Matrix matrix ? matrix.column().length() : type.length());
    }

    int columns() {
      return entries.size() / rows;
    }

    List<Real> column(int index) {
      return entries.subList(index * rows, (index + 1) * rows);
    }

    List<Real> row(int index) {
      return Words.generate(columns(), column -> entries.get(column * rows + index));
    }

    Matrix transpose() {
      return new Matrix(
          Words.generate(entries.size(), i -> row(i / columns()).get(i % columns())), columns());
    }

    Matrix times(Matrix right) {
      return new Matrix(
          Words.generate(rows * right.columns(), i -> dot(row(i % rows), right.column(i / rows))),
          rows);
    }

    Real determinant() {
      return rows == 1
          ? entries.get(0)
          : dot(column(0), Words.generate(rows, row -> cofactor(row, 0)));
    }

    private Real cofactor(int row, int column) {
      List<Real> rest =
          IntStream.range(0, entries.size())
              .filter(i -> i % rows != row && i / rows != column)
              .mapToObj(entries::get)
              .toList();
      Real minor = new Matrix(rest, rows - 1).determinant();
      return (row + column) % 2 == 0 ? minor : minor.negate();
    }

    List<Real> inverse() {
      Real determinant = determinant();
      Real scale =
          determinant
              .reciprocal()
              .undefinedIf(() -> determinant.equalTo(0), "the inverse of a singular matrix");
      return Words.generate(entries.size(), i -> cofactor(i / rows, i % rows).times(scale));
    }
  }

  static @Nullable Meaning of(Op op) {
    return switch (op) {
      case Dot -> in -> in.fromReal(dot(in.reals(0), in.reals(1)));
      case Transpose -> in -> in.fromReals(Matrix.of(in, 0).transpose().entries());
      case MatrixTimesVector, MatrixTimesMatrix ->
          in -> in.fromReals(Matrix.of(in, 0).times(Matrix.of(in, 1)).entries());
      case VectorTimesMatrix ->
          in -> in.fromReals(Matrix.of(in, 0).transpose().times(Matrix.of(in, 1)).entries());
      case OuterProduct ->
          in -> in.fromReals(Matrix.of(in, 0).times(Matrix.of(in, 1).transpose()).entries());
      default -> null;
    };
  }

  static Real dot(List<Real> a, List<Real> b) {
    Real sum = a.get(0).times(b.get(0));
    for (int i = 1; i < a.size(); i++) {
      sum = a.get(i).fma(b.get(i), sum);
    }
    return sum;
  }

  static Real length(List<Real> v) {
    return v.size() == 1 ? v.get(0).abs() : dot(v, v).sqrt();
  }

  static List<Real> normalize(List<Real> v) {
    Real length = length(v);
    Real scale =
        length.reciprocal().undefinedIf(() -> length.equalTo(0), "normalize of a zero vector");
    return Words.map(v, component -> component.times(scale));
  }

  /** Not fused, so that the product of a vector with itself is exactly zero. */
  static List<Real> cross(List<Real> a, List<Real> b) {
    return Words.generate(
        3,
        i ->
            a.get((i + 1) % 3)
                .times(b.get((i + 2) % 3))
                .minus(a.get((i + 2) % 3).times(b.get((i + 1) % 3))));
  }

  static List<Real> faceForward(List<Real> normal, List<Real> incident, List<Real> reference) {
    Bool facing = dot(reference, incident).lessThan(0);
    return Words.map(normal, n -> facing.select(n, n.negate()));
  }

  static List<Real> reflect(List<Real> incident, List<Real> normal) {
    Real scale = dot(normal, incident).times(-2);
    return Words.zip(normal, incident, (n, i) -> n.fma(scale, i));
  }

  static List<Real> refract(List<Real> incident, List<Real> normal, Real ratio) {
    Real cosine = dot(normal, incident);
    Real one = cosine.constant(1);
    Real eta = cosine.isWide() ? ratio.toDouble() : ratio.toFloat();
    Real k = one.minus(eta.times(eta).times(one.minus(cosine.times(cosine))));
    Real bend = eta.fma(cosine, k.sqrt()).negate();
    return Words.zip(
        incident,
        normal,
        (i, n) -> k.lessThan(0).select(one.constant(0), n.fma(bend, eta.times(i))));
  }
}
