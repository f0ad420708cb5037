package dev.spirvana.semantics;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Int;
import dev.spirvana.model.Layout;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.model.Type;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import dev.spirvana.spirv.StorageClass;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Pointer arithmetic, and the layout of what each pointer points to. */
public final class AccessChains {
  private AccessChains() {}

  /** A matrix's strides belong to the member that holds it, so they are found along the chain. */
  public static Layout layout(ShaderModule module, int pointer) {
    Deque<Instruction> chain = new ArrayDeque<>();
    int root = pointer;
    while (firstIndex(module.definition(root).op()) > 0
        && chain.size() <= module.binary().bound()) {
      chain.push(module.definition(root));
      root = chain.element().operand(0);
    }
    Layout layout = module.layout(module.pointee(module.typeOf(root)), storage(module, root));
    for (Instruction link : chain) {
      for (int i = firstIndex(link.op()); i < link.count(); i++) {
        layout =
            layout.child(
                layout.type() instanceof Type.Struct ? module.constantInt(link.operand(i)) : 0);
      }
    }
    return layout;
  }

  private static int firstIndex(Op op) {
    return switch (op) {
      case AccessChain, InBoundsAccessChain, CopyObject -> 1;
      case PtrAccessChain, InBoundsPtrAccessChain -> 2;
      default -> 0;
    };
  }

  static StorageClass storage(ShaderModule module, int pointer) {
    if (module.typeOf(pointer) instanceof Type.Pointer type) {
      return type.storage();
    }
    throw new InvalidInputException("%" + pointer + " is not a pointer");
  }

  static List<Int> follow(Operands in) {
    Pointer pointer = Pointer.of(in.words(0));
    Layout layout = layout(in.module(), in.literal(0));
    int first = firstIndex(in.instruction().op());
    if (first == 2) {
      pointer = pointer.plus(in.index(1).times(elementStride(in, layout)), pointer.valid());
    }
    for (int i = first; i < in.count(); i++) {
      if (layout.type() instanceof Type.Struct) {
        int member = in.module().constantInt(in.literal(i));
        Layout child = layout.child(member);
        pointer = pointer.plus(in.builder().integer(layout.offset(member)), pointer.valid());
        layout = child;
        continue;
      }
      Int index = in.ints(i, true).get(0);
      if (isDescriptorArray(layout.type(), storage(in.module(), in.literal(0)))) {
        pointer = descriptor(pointer, layout.type().child(0), index);
      } else {
        // A runtime array ends with its region; here its offsets are only kept from wrapping.
        int length =
            layout.type().length() > 0
                ? layout.type().length()
                : Integer.MAX_VALUE / Math.max(1, layout.stride());
        pointer = pointer.plus(index.low().times(layout.stride()), index.below(length));
      }
      layout = layout.child(0);
    }
    return pointer.words();
  }

  /** The bytes between the elements that operand 0 points among. */
  static int elementStride(Operands in, Layout element) {
    int declared = ((Type.Pointer) in.type(0)).stride();
    return element.explicit() && declared != 0 ? declared : Math.max(1, element.size());
  }

  public static boolean isDescriptorArray(Type type, StorageClass storage) {
    if (!(type instanceof Type.Array array)) {
      return false;
    }
    Type element = array.element();
    return isDescriptorArray(element, storage)
        || switch (storage) {
          case Uniform, StorageBuffer -> element instanceof Type.Struct struct && struct.isBlock();
          case UniformConstant -> isHandle(element);
          default -> false;
        };
  }

  public static boolean isHandle(Type type) {
    return type instanceof Type.Image
        || type instanceof Type.Sampler
        || type instanceof Type.SampledImage;
  }

  /** In place of an offset, a pointer to an array of descriptors has the number that are bound. */
  private static Pointer descriptor(Pointer array, Type element, Int index) {
    int each = 1;
    for (Type inner = element; inner instanceof Type.Array nested; inner = nested.element()) {
      each *= nested.length();
    }
    Int skipped = index.low().times(each);
    Bool valid =
        array
            .valid()
            .and(index.below(Integer.MAX_VALUE / Math.max(1, each)))
            .and(skipped.lessThan(array.offset()));
    Int left =
        element instanceof Type.Array
            ? array.offset().minus(skipped).min(each)
            : skipped.constant(0);
    return new Pointer(array.region().plus(skipped), left, valid);
  }
}
