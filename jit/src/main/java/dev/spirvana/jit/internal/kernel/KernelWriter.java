package dev.spirvana.jit.internal.kernel;

import dev.spirvana.batch.Batch;
import dev.spirvana.semantics.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** Writes a kernel's class. Equal computations give equal bytes, whichever registers they use. */
final class KernelWriter {
  static final Type SELF = Type.getObjectType(Type.getInternalName(Kernel.class) + "$Generated");

  private static final Method CONSTRUCTOR = new Method("<init>", "()V");

  /** The JVM compiles no method with more bytes. */
  private static final int LARGEST_METHOD = 8000;

  /** A class file, and whether its method is small enough to be compiled. */
  record Written(@SuppressWarnings("ArrayRecordComponent") byte[] bytecode, boolean compiles) {}

  private KernelWriter() {}

  /** With a {@code vectorWidth} of 1, the code does without the Vector API. */
  static Written write(KernelSource source, int vectorWidth) {
    int width = source.hasLanes() ? vectorWidth : 1;
    return write(
        width,
        Math.min(source.copies(), Batch.SUBGROUP / width),
        source.nodes().stream().anyMatch(KernelSource::accessesMemory),
        (code, lanes) -> new KernelBody(source, code, lanes, width).write());
  }

  static Written write(SweepSource source, int width) {
    return write(
        width,
        source.copies(),
        true,
        (code, lanes) -> new SweepBody(source, code, lanes, width).write());
  }

  private static Written write(
      int width, int copies, boolean numbersLanes, BiConsumer<Code, List<LaneCode>> body) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    writer.visit(
        Opcodes.V25,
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
    Constants constants = new Constants(writer, width);
    Map<VectorCode.Broadcast, Integer> broadcasts = new HashMap<>();
    List<LaneCode> lanes =
        Words.generate(
            copies,
            copy ->
                width == 1 ? new ScalarCode(code) : new VectorCode(code, broadcasts, constants));
    if (numbersLanes && lanes.get(0) instanceof VectorCode first) {
      first.fetchLaneNumbers(copies);
    }
    body.accept(code, lanes);
    int size = code.out.mark().getOffset();
    code.out.endMethod();
    constants.write();
    writer.visitEnd();
    return new Written(writer.toByteArray(), size <= LARGEST_METHOD);
  }
}
