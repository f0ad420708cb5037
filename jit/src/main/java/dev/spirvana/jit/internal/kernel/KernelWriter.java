package dev.spirvana.jit.internal.kernel;

import dev.spirvana.batch.Batch;
import dev.spirvana.ir.Basic;
import dev.spirvana.semantics.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** Writes a kernel's class. Equal computations give equal bytes, whichever registers they use. */
final class KernelWriter {
  static final Type SELF = Type.getObjectType(Type.getInternalName(Kernel.class) + "$Generated");
  static final String LANE_NUMBERS = "LANE_NUMBERS";

  private static final Method CONSTRUCTOR = new Method("<init>", "()V");

  private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
  private final Set<Integer> quadPatterns = new TreeSet<>();

  private KernelWriter() {}

  /** With a {@code width} of 1, the code does without the Vector API. */
  static byte[] write(KernelSource source, int width) {
    return new KernelWriter().writeClass(source, source.hasLanes() ? width : 1);
  }

  private byte[] writeClass(KernelSource source, int width) {
    writer.visit(
        Opcodes.V17,
        Opcodes.ACC_FINAL,
        SELF.getInternalName(),
        null,
        Type.getInternalName(Kernel.class),
        null);
    GeneratorAdapter constructor = new GeneratorAdapter(0, CONSTRUCTOR, null, null, writer);
    constructor.loadThis();
    constructor.invokeConstructor(Type.getType(Kernel.class), CONSTRUCTOR);
    constructor.returnValue();
    constructor.endMethod();

    Code code = new Code(new GeneratorAdapter(Opcodes.ACC_PUBLIC, Code.RUN, null, null, writer));
    IntConsumer pushQuadShuffle =
        pattern -> {
          quadPatterns.add(pattern);
          code.out.getStatic(SELF, "QUAD" + pattern, VectorApi.SHUFFLE);
        };
    int copies = Math.min(source.copies(), Batch.SUBGROUP / width);
    Map<VectorCode.Broadcast, Integer> broadcasts = new HashMap<>();
    List<LaneCode> lanes =
        Words.generate(
            copies,
            copy ->
                width == 1
                    ? new ScalarCode(code)
                    : new VectorCode(code, broadcasts, pushQuadShuffle));
    if (lanes.get(0) instanceof VectorCode first
        && source.nodes().stream()
            .anyMatch(node -> KernelSource.reads(node) || node.is(Basic.ZIP))) {
      first.fetchLaneNumbers(copies);
    }
    new KernelBody(source, code, lanes, width).write();
    code.out.endMethod();
    if (width > 1) {
      writeConstants(width, copies);
    }
    writer.visitEnd();
    return writer.toByteArray();
  }

  /** Static final fields, which C2 treats as constants. */
  private void writeConstants(int width, int copies) {
    GeneratorAdapter out =
        new GeneratorAdapter(Opcodes.ACC_STATIC, new Method("<clinit>", "()V"), null, null, writer);
    for (int copy = 0; copy < copies; copy++) {
      writeConstant(
          out,
          LANE_NUMBERS + copy,
          VectorApi.INT_VECTOR,
          IntStream.range(copy * width, (copy + 1) * width).toArray());
    }
    writeClassOf(out, VectorCode.Form.INTS);
    writeClassOf(out, VectorCode.Form.FLOATS);
    for (int pattern : quadPatterns) {
      writeConstant(
          out,
          "QUAD" + pattern,
          VectorApi.SHUFFLE,
          IntStream.range(0, width)
              .map(lane -> (lane & ~3) | ((pattern >> (2 * (lane & 3))) & 3))
              .toArray());
    }
    out.returnValue();
    out.endMethod();
  }

  /** A field, named like a form, with the class of this machine's vectors of it. */
  private void writeClassOf(GeneratorAdapter out, VectorCode.Form form) {
    Type type = Type.getType(Class.class);
    writer.visitField(
        Opcodes.ACC_STATIC | Opcodes.ACC_FINAL, form.name(), type.getDescriptor(), null, null);
    out.getStatic(form.type(), "SPECIES_PREFERRED", VectorApi.SPECIES);
    out.invokeInterface(VectorApi.SPECIES, new Method("vectorType", type, new Type[0]));
    out.putStatic(SELF, form.name(), type);
  }

  private void writeConstant(GeneratorAdapter out, String name, Type type, int[] lanes) {
    writer.visitField(
        Opcodes.ACC_STATIC | Opcodes.ACC_FINAL, name, type.getDescriptor(), null, null);
    out.getStatic(VectorApi.INT_VECTOR, "SPECIES_PREFERRED", VectorApi.SPECIES);
    out.push(lanes.length);
    out.newArray(Type.INT_TYPE);
    for (int i = 0; i < lanes.length; i++) {
      out.dup();
      out.push(i);
      out.push(lanes[i]);
      out.arrayStore(Type.INT_TYPE);
    }
    out.push(0);
    out.invokeStatic(
        type,
        new Method("fromArray", type, new Type[] {VectorApi.SPECIES, Code.INTS, Type.INT_TYPE}));
    out.putStatic(SELF, name, type);
  }
}
