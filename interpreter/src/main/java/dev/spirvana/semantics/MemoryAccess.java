package dev.spirvana.semantics;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.error.UnsupportedFeatureException;
import dev.spirvana.ir.Atomic;
import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Int;
import dev.spirvana.model.Layout;
import dev.spirvana.model.Type;
import dev.spirvana.spirv.Op;
import dev.spirvana.spirv.StorageClass;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Variables, loads and stores. */
final class MemoryAccess {
  private MemoryAccess() {}

  static @Nullable Meaning of(Op op) {
    return switch (op) {
      case Variable ->
          in -> in.lowering().initialize(in.module().variable(in.instruction().result()));
      case Load -> in -> load(in, 0);
      case Store -> in -> store(in, 0, in.words(1));
      case CopyMemory -> in -> store(in, 0, load(in, 1));
      case AccessChain, InBoundsAccessChain, PtrAccessChain, InBoundsPtrAccessChain ->
          AccessChains::follow;
      case ArrayLength -> MemoryAccess::arrayLength;
      case PtrEqual -> in -> List.of(samePlace(in).bits());
      case PtrNotEqual -> in -> List.of(samePlace(in).not().bits());
      case PtrDiff -> MemoryAccess::difference;
      default -> null;
    };
  }

  private static List<Int> load(Operands in, int operand) {
    Lowering lowering = in.lowering();
    StorageClass storage = AccessChains.storage(in.module(), in.literal(operand));
    Layout layout = AccessChains.layout(in.module(), in.literal(operand));
    Pointer pointer = Pointer.of(in.words(operand));
    if (lowering.isPrivate(storage)) {
      return lowering.privateMemory().load(pointer, layout.type().words());
    }
    if (AccessChains.isHandle(layout.type())
        || AccessChains.isDescriptorArray(layout.type(), storage)) {
      return handles(pointer, layout.type());
    }
    boolean mutable = lowering.isMutable(storage, pointer.region());
    List<Int> words = new ArrayList<>();
    layout.forEachLeaf(
        0,
        (leaf, at) -> {
          if (isNarrow(layout, leaf)) {
            Pointer part = pointer.plus(in.builder().integer(at), pointer.valid());
            words.add(
                part.word(mutable)
                    .load()
                    .shiftRight(bitOffset(part))
                    .field(0, leaf.scalar().width(), false));
          } else {
            boolean address = layout.explicit() && leaf instanceof Type.Pointer;
            List<Int> stored =
                Words.generate(
                    address ? 2 : leaf.words(),
                    i -> pointer.word(mutable).plus((at >>> 2) + i).load());
            words.addAll(
                address
                    ? Pointer.fromAddress(stored.get(0).withHigh(stored.get(1))).words()
                    : stored);
          }
        });
    return words;
  }

  /** A descriptor that is out of bounds becomes a region that does not exist. */
  private static List<Int> handles(Pointer pointer, Type type) {
    if (type instanceof Type.Array array) {
      int each = array.element().words() / (leaf(type) instanceof Type.SampledImage ? 2 : 1);
      List<Int> words = new ArrayList<>();
      for (int i = 0; i < array.length(); i++) {
        Int left = pointer.offset().minus(i * each);
        words.addAll(
            handles(
                new Pointer(
                    pointer.region().plus(i * each),
                    left,
                    pointer.valid().and(left.greaterThan(0))),
                array.element()));
      }
      return words;
    }
    if (!AccessChains.isHandle(type)) {
      throw new UnsupportedFeatureException("an array of buffers cannot be loaded whole");
    }
    return Collections.nCopies(
        type.words(), pointer.valid().select(pointer.region(), pointer.region().constant(-1)));
  }

  private static Type leaf(Type type) {
    return type instanceof Type.Array array ? leaf(array.element()) : type;
  }

  /** Stores through the pointer in an operand, and gives no result. */
  static List<Int> store(Operands in, int operand, List<Int> value) {
    Lowering lowering = in.lowering();
    StorageClass storage = AccessChains.storage(in.module(), in.literal(operand));
    Layout layout = AccessChains.layout(in.module(), in.literal(operand));
    Pointer pointer = Pointer.of(in.words(operand));
    if (value.size() != layout.type().words()) {
      throw new InvalidInputException(
          "the value does not have the type " + layout.type() + " that the pointer points to");
    }
    if (lowering.isPrivate(storage)) {
      lowering.privateMemory().store(pointer, lowering.active(), value);
      return List.of();
    }
    if (!lowering.isMutable(storage, pointer.region())) {
      throw new InvalidInputException("it writes to " + storage + " memory that is read-only");
    }
    Bool mask = lowering.writing();
    Deque<Int> words = new ArrayDeque<>(value);
    layout.forEachLeaf(
        0,
        (leaf, at) -> {
          List<Int> own = Words.generate(leaf.words(), i -> words.remove());
          if (isNarrow(layout, leaf)) {
            Pointer part = pointer.plus(in.builder().integer(at), pointer.valid());
            Int field =
                in.builder().integer((1 << leaf.scalar().width()) - 1).shiftLeft(bitOffset(part));
            part.word(true)
                .update(Atomic.INSERT, mask, own.get(0).shiftLeft(bitOffset(part)), field);
          } else {
            List<Int> stored =
                layout.explicit() && leaf instanceof Type.Pointer
                    ? List.of(own.get(1), own.get(0))
                    : own;
            for (int i = 0; i < stored.size(); i++) {
              pointer.word(true).plus((at >>> 2) + i).store(mask, stored.get(i));
            }
          }
        });
    return List.of();
  }

  private static boolean isNarrow(Layout layout, Type leaf) {
    return layout.explicit() && leaf instanceof Type.Scalar scalar && scalar.width() < 32;
  }

  private static Int bitOffset(Pointer pointer) {
    return pointer.offset().and(3).shiftLeft(3);
  }

  private static List<Int> arrayLength(Operands in) {
    Layout block = AccessChains.layout(in.module(), in.literal(0));
    Layout array = block.child(in.literal(1));
    Pointer pointer = Pointer.of(in.words(0));
    Int size = in.builder().word(in.builder().node(Basic.SIZE, pointer.region().node()));
    Int bytes =
        size.minus(pointer.offset())
            .minus(block.offset(in.literal(1)))
            .max(0)
            .and(pointer.valid().bits());
    return in.fromInts(List.of(bytes.over(bytes.constant(array.stride()), false)));
  }

  private static Bool samePlace(Operands in) {
    return Pointer.of(in.words(0)).address().equalTo(Pointer.of(in.words(1)).address());
  }

  private static List<Int> difference(Operands in) {
    Int bytes = Pointer.of(in.words(0)).offset().minus(Pointer.of(in.words(1)).offset());
    int stride = AccessChains.elementStride(in, AccessChains.layout(in.module(), in.literal(0)));
    return in.fromInts(List.of(bytes.over(bytes.constant(stride), true).widen(true)));
  }
}
