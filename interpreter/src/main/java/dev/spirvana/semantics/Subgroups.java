package dev.spirvana.semantics;

import dev.spirvana.batch.Batch;
import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.model.Type;
import dev.spirvana.program.Invocation;
import dev.spirvana.spirv.BuiltIn;
import dev.spirvana.spirv.GroupOperation;
import dev.spirvana.spirv.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The instructions by which the active lanes of a subgroup or quad work together. */
final class Subgroups {
  private Subgroups() {}

  /** The older KHR instructions have no scope operand, so theirs start at 0. */
  static @Nullable Meaning of(Op op) {
    return switch (op) {
      case GroupNonUniformElect -> in -> List.of(id(in).equalTo(firstActive(in)).bits());
      case GroupNonUniformAll -> in -> all(in, in.bools(1).get(0));
      case SubgroupAllKHR -> in -> all(in, in.bools(0).get(0));
      case GroupNonUniformAny -> in -> List.of(ballot(in, 1).nonZero().bits());
      case SubgroupAnyKHR -> in -> List.of(ballot(in, 0).nonZero().bits());
      case GroupNonUniformAllEqual -> in -> allEqual(in, 1);
      case SubgroupAllEqualKHR -> in -> allEqual(in, 0);
      case GroupNonUniformBallot -> in -> mask(ballot(in, 1));
      case SubgroupBallotKHR -> in -> mask(ballot(in, 0));
      case GroupNonUniformInverseBallot -> in -> bit(in, id(in));
      case GroupNonUniformBallotBitExtract -> in -> bit(in, in.index(2));
      case GroupNonUniformBallotBitCount -> Subgroups::bitCount;
      case GroupNonUniformBallotFindLSB ->
          in -> in.fromInts(List.of(Bits.lowest(in.words(1).get(0))));
      case GroupNonUniformBallotFindMSB ->
          in -> in.fromInts(List.of(Bits.highest(in.words(1).get(0))));
      case GroupNonUniformBroadcast, GroupNonUniformShuffle -> in -> from(in, 1, in.index(2));
      case SubgroupReadInvocationKHR -> in -> from(in, 0, in.index(1));
      case GroupNonUniformBroadcastFirst -> in -> from(in, 1, firstActive(in));
      case SubgroupFirstInvocationKHR -> in -> from(in, 0, firstActive(in));
      case GroupNonUniformShuffleXor -> in -> from(in, 1, id(in).xor(in.index(2)));
      case GroupNonUniformShuffleUp -> in -> from(in, 1, id(in).minus(in.index(2)));
      case GroupNonUniformShuffleDown -> in -> from(in, 1, id(in).plus(in.index(2)));
      case GroupNonUniformRotateKHR -> Subgroups::rotate;
      case GroupNonUniformQuadBroadcast -> in -> from(in, 1, id(in).and(~3).or(in.index(2).and(3)));
      case GroupNonUniformQuadSwap -> in -> from(in, 1, id(in).xor(in.index(2).plus(1).and(3)));
      case GroupNonUniformQuadAllKHR ->
          in -> List.of(anyInQuad(in, in.bools(0).get(0).not()).not());
      case GroupNonUniformQuadAnyKHR -> in -> List.of(anyInQuad(in, in.bools(0).get(0)));
      default -> SubgroupArithmetic.of(op);
    };
  }

  /** The built-ins that describe a lane's place in its subgroup. */
  static void provideBuiltIns(Invocation invocation) {
    Int id = id(invocation.builder());
    Int own = id.constant(1).shiftLeft(id);
    Int lower = own.minus(1);
    invocation.provide(BuiltIn.SubgroupSize, id.constant(Batch.SUBGROUP));
    invocation.provide(BuiltIn.SubgroupLocalInvocationId, id);
    invocation.provide(BuiltIn.SubgroupEqMask, own);
    invocation.provide(BuiltIn.SubgroupLtMask, lower);
    invocation.provide(BuiltIn.SubgroupLeMask, lower.or(own));
    invocation.provide(BuiltIn.SubgroupGeMask, lower.not());
    invocation.provide(BuiltIn.SubgroupGtMask, lower.or(own).not());
  }

  private static Int id(Builder builder) {
    return builder.lane().and(Batch.SUBGROUP - 1);
  }

  static Int id(Operands in) {
    return id(in.builder());
  }

  private static Int firstActive(Operands in) {
    return Bits.lowest(in.lowering().active().ballot());
  }

  private static Int ballot(Operands in, int operand) {
    return in.lowering().active().and(in.bools(operand).get(0)).ballot();
  }

  private static List<Int> all(Operands in, Bool predicate) {
    return List.of(in.lowering().active().and(predicate.not()).ballot().equalTo(0).bits());
  }

  private static Int anyInQuad(Operands in, Bool predicate) {
    Int own = in.lowering().active().and(predicate).bits();
    Int row = own.or(own.fromQuad(Derivatives.SWAP[0]));
    return row.or(row.fromQuad(Derivatives.SWAP[1]));
  }

  private static List<Int> allEqual(Operands in, int operand) {
    Int first = firstActive(in);
    List<Bool> equal =
        in.type(operand).scalar().kind() == Type.Kind.FLOAT
            ? Words.map(in.reals(operand), x -> x.equalTo(x.bits().fromLane(first).asReal()))
            : Words.map(in.words(operand), word -> word.equalTo(word.fromLane(first)));
    return all(in, Words.reduce(equal, Bool::and));
  }

  private static List<Int> mask(Int bits) {
    Int zero = bits.constant(0);
    return List.of(bits, zero, zero, zero);
  }

  private static List<Int> bit(Operands in, Int lane) {
    return List.of(
        in.words(1)
            .get(0)
            .shiftRight(lane)
            .and(1)
            .nonZero()
            .and(lane.below(Batch.SUBGROUP))
            .bits());
  }

  private static List<Int> bitCount(Operands in) {
    Int one = in.builder().integer(1);
    Int counted =
        switch (GroupOperation.of(in.literal(1))) {
          case InclusiveScan -> one.shiftLeft(id(in)).shiftLeft(1).minus(1);
          case ExclusiveScan -> one.shiftLeft(id(in)).minus(1);
          default -> one.negate();
        };
    return in.fromInts(List.of(Bits.count(in.words(2).get(0).and(counted))));
  }

  private static List<Int> rotate(Operands in) {
    Int within = (in.count() > 3 ? in.index(3) : in.builder().integer(Batch.SUBGROUP)).minus(1);
    return from(in, 1, id(in).and(within.not()).or(id(in).plus(in.index(2)).and(within)));
  }

  /** An operand as another lane has it; undefined, and zero, if that lane is inactive or absent. */
  private static List<Int> from(Operands in, int operand, Int lane) {
    Bool there =
        in.lowering().active().bits().fromLane(lane).asBool().and(lane.below(Batch.SUBGROUP));
    return Words.map(
        in.words(operand),
        word ->
            word.fromLane(lane)
                .and(there.bits())
                .undefinedIf(there::not, "a value from an inactive lane of the subgroup"));
  }
}
