package dev.spirvana.model;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.error.UnsupportedFeatureException;
import dev.spirvana.ir.Wide;
import dev.spirvana.spirv.Decoration;
import dev.spirvana.spirv.Dim;
import dev.spirvana.spirv.ImageFormat;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import dev.spirvana.spirv.StorageClass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Reads a module's types, constants and variables, applying specialization as it goes. */
final class Declarations {
  private final ShaderModule module;
  private final Annotations annotations;
  private final Map<Integer, Long> specialization;
  private final ShaderModule.ConstantFolder folder;
  private final Map<Integer, Integer> typeDepths = new HashMap<>();
  private long constantWords;

  final Map<Integer, Type> types = new HashMap<>();
  final Map<Integer, int[]> constants = new HashMap<>();
  final Map<Integer, Variable> variables = new LinkedHashMap<>();
  final List<SpecConstant> specConstants = new ArrayList<>();

  Declarations(
      ShaderModule module,
      Annotations annotations,
      Map<Integer, Long> specialization,
      ShaderModule.ConstantFolder folder) {
    this.module = module;
    this.annotations = annotations;
    this.specialization = specialization;
    this.folder = folder;
  }

  void read(Instruction in) {
    int id = in.result();
    switch (in.op()) {
      case TypeForwardPointer -> {
        Instruction pointer = module.definition(in.operand(0));
        require(pointer.op() == Op.TypePointer, "it must announce an OpTypePointer");
        read(pointer);
      }
      case ConstantTrue, SpecConstantTrue -> scalar(in, 1);
      case ConstantFalse, SpecConstantFalse -> scalar(in, 0);
      case Constant, SpecConstant ->
          scalar(in, Wide.join(in.operand(0), in.count() > 1 ? in.operand(1) : 0));
      case ConstantNull, Undef -> constant(in, () -> new int[module.type(in.type()).words()]);
      case ConstantComposite, SpecConstantComposite ->
          constant(in, () -> concatenate(in, in.operands(0)));
      case ConstantCompositeReplicateEXT, SpecConstantCompositeReplicateEXT ->
          constant(
              in,
              () ->
                  concatenate(
                      in,
                      IntStream.range(0, module.type(in.type()).length())
                          .map(i -> in.operand(0))
                          .toArray()));
      case SpecConstantOp -> constant(in, () -> folder.fold(module, in));
      case Variable -> variables.put(id, variable(in));
      default -> {
        if (in.op().name().startsWith("Type")) {
          types.put(id, type(in));
          noteDepth(in);
        }
      }
    }
  }

  private void noteDepth(Instruction in) {
    if (in.op() != Op.TypePointer) {
      in.forEachId(
          part -> typeDepths.merge(in.result(), typeDepths.getOrDefault(part, 0) + 1, Math::max));
    }
    require(
        typeDepths.getOrDefault(in.result(), 0) <= module.limits().nesting(),
        "types nest deeper than the limit of " + module.limits().nesting());
  }

  private Type type(Instruction in) {
    int stride = annotations.decorations(in.result()).get(Decoration.ArrayStride, 0);
    return switch (in.op()) {
      case TypeVoid, TypeFunction -> new Type.Nothing();
      case TypeBool -> new Type.Scalar(Type.Kind.BOOL, 32);
      case TypeInt ->
          number(in.operand(1) == 0 ? Type.Kind.UINT : Type.Kind.SINT, in.operand(0), 8);
      case TypeFloat -> number(Type.Kind.FLOAT, in.operand(0), 16);
      case TypeVector -> new Type.Vector(part(in, Type.Scalar.class), twoToFour(in.operand(1)));
      case TypeMatrix -> new Type.Matrix(part(in, Type.Vector.class), twoToFour(in.operand(1)));
      case TypeArray -> new Type.Array(part(in, Type.class), arrayLength(in.operand(1)), stride);
      case TypeRuntimeArray -> new Type.Array(part(in, Type.class), 0, stride);
      case TypeStruct -> struct(in);
      case TypePointer -> new Type.Pointer(StorageClass.of(in.operand(0)), in.operand(1), stride);
      case TypeImage ->
          new Type.Image(
              part(in, Type.Scalar.class),
              Dim.of(in.operand(1)),
              in.operand(3) != 0,
              in.operand(4) != 0,
              in.operand(5) == 2,
              ImageFormat.of(in.operand(6)));
      case TypeSampler -> new Type.Sampler();
      case TypeSampledImage -> new Type.SampledImage(part(in, Type.Image.class));
      default -> throw new UnsupportedFeatureException("this type is not supported");
    };
  }

  private <T extends Type> T part(Instruction in, Class<T> kind) {
    Type part = module.type(in.operand(0));
    require(
        kind.isInstance(part),
        "it cannot be made of " + part.getClass().getSimpleName().toLowerCase(Locale.ROOT) + "s");
    return kind.cast(part);
  }

  private static Type number(Type.Kind kind, int width, int narrowest) {
    require(
        Integer.bitCount(width) == 1 && width >= narrowest && width <= 64,
        "there are no such numbers of " + width + " bits");
    return new Type.Scalar(kind, width);
  }

  private static int twoToFour(int count) {
    require(count >= 2 && count <= 4, "it must have 2, 3 or 4 parts, not " + count);
    return count;
  }

  private int arrayLength(int id) {
    int[] words = module.constant(id);
    require(
        words.length > 0 && words[0] > 0 && (words.length == 1 || words[1] == 0),
        "an array's length must be from 1 to 2^31 - 1");
    return words[0];
  }

  private Type struct(Instruction in) {
    int id = in.result();
    List<Type.Member> members = new ArrayList<>();
    int words = 0;
    for (int i = 0; i < in.count(); i++) {
      Type type = module.type(in.operand(i));
      members.add(
          new Type.Member(annotations.name(id, i), type, annotations.decorations(id, i), words));
      words = (int) Math.min(Integer.MAX_VALUE, (long) words + type.words());
    }
    return new Type.Struct(
        id, annotations.name(id), List.copyOf(members), annotations.decorations(id), words);
  }

  private void scalar(Instruction in, long declared) {
    require(module.type(in.type()) instanceof Type.Scalar, "its type must be a scalar");
    Type.Scalar type = module.type(in.type()).scalar();
    int specId =
        in.op().name().startsWith("Spec")
            ? annotations.decorations(in.result()).get(Decoration.SpecId, -1)
            : -1;
    long bits =
        (specId < 0 ? declared : specialization.getOrDefault(specId, declared))
            & (-1L >>> (64 - type.width()));
    if (specId >= 0) {
      specConstants.add(new SpecConstant(specId, annotations.name(in.result()), type, bits));
    }
    int low = type.kind() == Type.Kind.BOOL && bits != 0 ? -1 : (int) bits;
    constants.put(
        in.result(), type.words() == 1 ? new int[] {low} : new int[] {low, (int) (bits >> 32)});
  }

  private void constant(Instruction in, Supplier<int[]> value) {
    int words = module.type(in.type()).words();
    constantWords += words;
    require(
        words <= module.limits().variableWords()
            && constantWords <= 64L * module.limits().variableWords(),
        "constants are past the limit of "
            + module.limits().variableWords()
            + " words each, or 64 times that in all");
    int[] bits = value.get();
    require(bits.length == words, "its parts do not make up its type");
    constants.put(in.result(), bits);
  }

  private int[] concatenate(Instruction in, int[] parts) {
    long words = Arrays.stream(parts).mapToLong(part -> module.constant(part).length).sum();
    require(words == module.type(in.type()).words(), "its parts do not make up its type");
    return Arrays.stream(parts).flatMap(part -> Arrays.stream(module.constant(part))).toArray();
  }

  private Variable variable(Instruction in) {
    StorageClass storage = StorageClass.of(in.operand(0));
    require(
        module.type(in.type()) instanceof Type.Pointer pointer && pointer.storage() == storage,
        "its type must be a pointer to its storage class");
    int id = in.result();
    return new Variable(
        id,
        annotations.name(id),
        storage,
        module.pointee(module.type(in.type())),
        annotations.decorations(id),
        in.count() > 1 ? in.operand(1) : 0);
  }

  private static void require(boolean condition, String cause) {
    if (!condition) {
      throw new InvalidInputException(cause);
    }
  }
}
