package dev.spirvana.semantics;

import dev.spirvana.batch.Batch;
import dev.spirvana.error.UnsupportedFeatureException;
import dev.spirvana.ir.Int;
import dev.spirvana.ir.Real;
import dev.spirvana.spirv.GroupOperation;
import dev.spirvana.spirv.Op;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Reductions and scans over a subgroup, as trees of shuffles in which inactive lanes hold the
 * identity.
 */
final class SubgroupArithmetic {
  private SubgroupArithmetic() {}

  static @Nullable Meaning of(Op op) {
    return switch (op) {
      case GroupNonUniformIAdd -> ints(false, width -> 0, (a, b) -> a.plus(b));
      case GroupNonUniformIMul -> ints(false, width -> 1, (a, b) -> a.times(b));
      case GroupNonUniformSMin -> ints(true, width -> ~(-1L << (width - 1)), (a, b) -> a.min(b));
      case GroupNonUniformSMax -> ints(true, width -> -1L << (width - 1), (a, b) -> a.max(b));
      case GroupNonUniformUMin -> ints(false, width -> -1, Int::minUnsigned);
      case GroupNonUniformUMax -> ints(false, width -> 0, Int::maxUnsigned);
      case GroupNonUniformBitwiseAnd, GroupNonUniformLogicalAnd ->
          ints(false, width -> -1, (a, b) -> a.and(b));
      case GroupNonUniformBitwiseOr, GroupNonUniformLogicalOr ->
          ints(false, width -> 0, (a, b) -> a.or(b));
      case GroupNonUniformBitwiseXor, GroupNonUniformLogicalXor ->
          ints(false, width -> 0, (a, b) -> a.xor(b));
      case GroupNonUniformFAdd -> reals(0, (a, b) -> a.plus(b));
      case GroupNonUniformFMul -> reals(1, (a, b) -> a.times(b));
      case GroupNonUniformFMin -> reals(Double.POSITIVE_INFINITY, GlslFunctions::minNumber);
      case GroupNonUniformFMax -> reals(Double.NEGATIVE_INFINITY, GlslFunctions::maxNumber);
      default -> null;
    };
  }

  private static Meaning ints(
      boolean signed, java.util.function.IntToLongFunction identity, BinaryOperator<Int> combine) {
    return in -> {
      long none = identity.applyAsLong(in.resultType().scalar().width());
      return in.fromInts(
          Words.map(
              in.ints(2, signed), value -> combine(in, value, value.constant(none), combine)));
    };
  }

  private static Meaning reals(double identity, BinaryOperator<Real> combine) {
    BinaryOperator<Int> onBits = (a, b) -> combine.apply(a.asReal(), b.asReal()).bits();
    return in ->
        in.fromReals(
            Words.map(
                in.reals(2),
                value ->
                    combine(in, value.bits(), value.constant(identity).bits(), onBits).asReal()));
  }

  private static Int combine(Operands in, Int value, Int identity, BinaryOperator<Int> combine) {
    Int id = Subgroups.id(in);
    Int total = in.lowering().active().select(value, identity);
    GroupOperation operation = GroupOperation.of(in.literal(1));
    int cluster =
        operation == GroupOperation.ClusteredReduce
            ? Math.min(Batch.SUBGROUP, in.module().constantInt(in.literal(3)))
            : Batch.SUBGROUP;
    for (int distance = 1; distance < cluster; distance *= 2) {
      total =
          switch (operation) {
            case Reduce, ClusteredReduce ->
                combine.apply(
                    total,
                    distance < 4
                        ? total.fromQuad(Derivatives.SWAP[distance - 1])
                        : total.fromLane(id.xor(distance)));
            case InclusiveScan, ExclusiveScan ->
                id.lessThan(distance)
                    .select(total, combine.apply(total.fromLane(id.minus(distance)), total));
            default ->
                throw new UnsupportedFeatureException(
                    "the group operation " + operation + " is not supported");
          };
    }
    return operation == GroupOperation.ExclusiveScan
        ? id.equalTo(0).select(identity, total.fromLane(id.minus(1)))
        : total;
  }
}
