package dev.spirvana.semantics;

import dev.spirvana.error.UnsupportedFeatureException;
import dev.spirvana.ir.Address;
import dev.spirvana.ir.Atomic;
import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Int;
import dev.spirvana.model.Type;
import dev.spirvana.spirv.Op;
import dev.spirvana.spirv.StorageClass;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Atomic instructions and barriers. */
final class Atomics {
  private static final int WORKGROUP_SCOPE = 2;
  private static final int SUBGROUP_SCOPE = 3;

  private Atomics() {}

  static @Nullable Meaning of(Op op) {
    return switch (op) {
      case AtomicLoad -> in -> update(in, Atomic.LOAD, one(in), one(in));
      case AtomicStore -> in -> withOperand(Atomic.EXCHANGE).apply(in).subList(0, 0);
      case AtomicExchange -> withOperand(Atomic.EXCHANGE);
      case AtomicCompareExchange, AtomicCompareExchangeWeak ->
          in -> update(in, Atomic.COMPARE_EXCHANGE, operand(in, 4), operand(in, 5));
      case AtomicIIncrement -> in -> update(in, Atomic.ADD, one(in), one(in));
      case AtomicIDecrement -> in -> update(in, Atomic.ADD, one(in).negate(), one(in));
      case AtomicIAdd -> withOperand(Atomic.ADD);
      case AtomicISub -> in -> update(in, Atomic.ADD, operand(in, 3).negate(), one(in));
      case AtomicSMin -> withOperand(Atomic.SMIN);
      case AtomicSMax -> withOperand(Atomic.SMAX);
      case AtomicUMin -> withOperand(Atomic.UMIN);
      case AtomicUMax -> withOperand(Atomic.UMAX);
      case AtomicAnd -> withOperand(Atomic.AND);
      case AtomicOr -> withOperand(Atomic.OR);
      case AtomicXor -> withOperand(Atomic.XOR);
      case AtomicFAddEXT -> withOperand(Atomic.FADD);
      case AtomicFMinEXT -> withOperand(Atomic.FMIN);
      case AtomicFMaxEXT -> withOperand(Atomic.FMAX);
      case MemoryBarrier -> in -> barrier(in, 0);
      case ControlBarrier -> in -> barrier(in, 1);
      default -> null;
    };
  }

  /**
   * A workgroup runs in step on one thread, so only a barrier of wider scope has anything to do.
   */
  private static List<Int> barrier(Operands in, int memoryScope) {
    int scope =
        in.module().isConstant(in.literal(memoryScope))
            ? in.module().constantInt(in.literal(memoryScope))
            : 0;
    if (scope != WORKGROUP_SCOPE && scope != SUBGROUP_SCOPE) {
      in.builder().node(Basic.FENCE);
    }
    return List.of();
  }

  private static Type.Scalar type(Operands in) {
    Type.Scalar type = in.module().pointee(in.type(0)).scalar();
    if (type.width() < 32) {
      throw new UnsupportedFeatureException("atomics on " + type + " are not supported");
    }
    return type;
  }

  private static Int one(Operands in) {
    Int one = in.builder().integer(1);
    return type(in).width() == 64 ? one.widen(false) : one;
  }

  private static Int operand(Operands in, int operand) {
    return in.ints(operand, false).get(0);
  }

  private static Meaning withOperand(Atomic op) {
    return in -> update(in, op, operand(in, 3), one(in));
  }

  private static List<Int> update(Operands in, Atomic op, Int operand, Int comparator) {
    Lowering lowering = in.lowering();
    StorageClass storage = AccessChains.storage(in.module(), in.literal(0));
    if (lowering.isPrivate(storage)) {
      throw new UnsupportedFeatureException(
          "atomics on " + storage + " variables are not supported");
    }
    List<Int> words = in.words(0);
    // A texel's pointer has the distance to its high word where others have their validity.
    boolean texel = storage == StorageClass.Image;
    Address address =
        texel ? in.builder().address(words.get(0), words.get(1)) : Pointer.of(words).word(true);
    Bool mask = op == Atomic.LOAD ? lowering.active() : lowering.writing();
    Int old =
        operand.isWide()
            ? address.updateWide(
                op, mask, operand, comparator, texel ? words.get(2) : in.builder().integer(1))
            : address.update(op, mask, operand, comparator);
    return Words.flatten(type(in), List.of(old));
  }
}
