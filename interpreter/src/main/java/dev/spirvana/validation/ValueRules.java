package dev.spirvana.validation;

import static dev.spirvana.validation.Match.RESULT;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.Type;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import dev.spirvana.spirv.StorageClass;
import java.util.List;

/** The rules for composites, pointers and calls, which take more than a signature. */
final class ValueRules {
  private ValueRules() {}

  static void check(Op op, Match in) {
    switch (op) {
      case CompositeConstruct, ConstantComposite, SpecConstantComposite -> construct(in);
      case CompositeConstructReplicateEXT -> replicate(in);
      case CompositeExtract -> in.expect(RESULT, part(in, in.type(0), 1));
      case CompositeInsert -> {
        in.expect(0, part(in, in.type(1), 2));
        in.expect(RESULT, in.type(1));
      }
      case VectorShuffle -> shuffle(in);
      case Select -> {
        in.expect(1, in.type(RESULT));
        in.expect(2, in.type(RESULT));
        boolean each = in.type(0) instanceof Type.Vector && in.type(RESULT) instanceof Type.Vector;
        in.expect(0, each ? "b" + in.type(RESULT).length() : "b1");
      }
      case Bitcast ->
          in.require(bits(in, 0) == bits(in, RESULT), RESULT, "of as many bits as the operand");
      case ConvertUToPtr -> {
        in.expect(0, "i1");
        in.require(isAddress(in.type(RESULT)), RESULT, "a PhysicalStorageBuffer pointer");
      }
      case AccessChain, InBoundsAccessChain -> accessChain(in, 1);
      case PtrAccessChain, InBoundsPtrAccessChain -> {
        in.expect(1, "i1");
        accessChain(in, 2);
      }
      case ArrayLength -> arrayLength(in);
      case FunctionCall -> call(in);
      default -> ImageRules.check(op, in);
    }
  }

  private static void construct(Match in) {
    Type whole = in.type(RESULT);
    int parts = 0;
    for (int i = 0; i < in.count() && parts <= whole.length(); i++) {
      if (whole instanceof Type.Vector && in.type(i) instanceof Type.Vector given) {
        in.expect(i, new Type.Vector(whole.scalar(), given.length()));
        parts += given.length();
      } else if (parts++ < whole.length()) {
        in.expect(i, whole.child(parts - 1));
      }
    }
    if (parts != whole.length() || (parts == 0 && !(whole instanceof Type.Struct))) {
      throw new InvalidInputException("its operands are not the parts of a " + whole);
    }
  }

  private static void replicate(Match in) {
    Type whole = in.type(RESULT);
    for (int i = 0; i < (whole instanceof Type.Struct ? whole.length() : 1); i++) {
      in.expect(0, whole.child(i));
    }
  }

  /** The type that the literal indices from operand {@code first} on choose. */
  private static Type part(Match in, Type whole, int first) {
    Type type = whole;
    for (int i = first; i < in.count(); i++) {
      if (Integer.compareUnsigned(in.literal(i), type.length()) >= 0) {
        throw new InvalidInputException(
            type + " has no part " + Integer.toUnsignedString(in.literal(i)));
      }
      type = type.child(in.literal(i));
    }
    return type;
  }

  private static void shuffle(Match in) {
    in.expect(0, "KN:W");
    in.expect(1, "KC:W");
    in.expect(RESULT, new Type.Vector(in.type(0).scalar(), in.count() - 2));
    int components = in.type(0).length() + in.type(1).length();
    for (int i = 2; i < in.count(); i++) {
      if (in.literal(i) < -1 || in.literal(i) >= components) {
        throw new InvalidInputException(
            "its operands have no component " + Integer.toUnsignedString(in.literal(i)));
      }
    }
  }

  private static boolean isAddress(Type type) {
    return type instanceof Type.Pointer pointer
        && pointer.storage() == StorageClass.PhysicalStorageBuffer;
  }

  private static int bits(Match in, int operand) {
    Type type = in.type(operand);
    if (isAddress(type)) {
      return Long.SIZE;
    }
    in.expect(operand, operand == RESULT ? "nR" : "nN");
    return type.scalar().width() * Math.max(1, type.length());
  }

  private static void accessChain(Match in, int first) {
    Type type = in.pointee(0);
    for (int i = first; i < in.count(); i++) {
      in.expect(i, "i1");
      type = type.child(type instanceof Type.Struct ? in.module().constantInt(in.literal(i)) : 0);
    }
    StorageClass storage = in.pointer(0).storage();
    if (in.pointer(RESULT).storage() != storage || !in.same(in.pointee(RESULT), type)) {
      throw in.mismatch(RESULT, "a " + storage + " pointer to " + type);
    }
  }

  private static void arrayLength(Match in) {
    in.require(
        in.pointee(0) instanceof Type.Struct block
            && block.child(in.literal(1)) instanceof Type.Array array
            && array.length() == 0,
        0,
        "a pointer to a block in which that member is a runtime array");
    in.expect(RESULT, "i1");
  }

  private static void call(Match in) {
    List<Instruction> parameters = in.module().function(in.literal(0)).parameters();
    if (parameters.size() != in.count() - 1) {
      throw new InvalidInputException(
          "the function takes " + parameters.size() + " arguments, not " + (in.count() - 1));
    }
    for (int i = 0; i < parameters.size(); i++) {
      in.expect(1 + i, in.module().type(parameters.get(i).type()));
    }
    in.expect(RESULT, in.module().typeOf(in.literal(0)));
  }
}
