package dev.spirvana.jit.internal.kernel;

import dev.spirvana.semantics.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** A kernel's static final fields, which C2 treats as constants. Each is made when first used. */
final class Constants {
  private static final Type CLASS = Type.getType(Class.class);

  private final ClassVisitor owner;
  private final int width;
  private final Map<Object, Field> fields = new LinkedHashMap<>();

  /** {@code make} writes code that pushes the value. */
  private record Field(String name, Type type, Consumer<GeneratorAdapter> make) {}

  Constants(ClassVisitor owner, int width) {
    this.owner = owner;
    this.width = width;
  }

  private void push(GeneratorAdapter out, Object key, Type type, Consumer<GeneratorAdapter> make) {
    Field field =
        fields.computeIfAbsent(List.of(key, type), _ -> new Field("C" + fields.size(), type, make));
    out.getStatic(KernelWriter.SELF, field.name, type);
  }

  /** Pushes the class of this machine's vectors of a type. */
  void pushClass(GeneratorAdapter out, Type vector) {
    push(
        out,
        vector,
        CLASS,
        start -> {
          start.getStatic(vector, "SPECIES_PREFERRED", VectorApi.SPECIES);
          start.invokeInterface(VectorApi.SPECIES, new Method("vectorType", CLASS, new Type[0]));
        });
  }

  /** Pushes a mask for vectors of ints. */
  void pushMask(GeneratorAdapter out, IntPredicate holds) {
    long bits = IntStream.range(0, width).filter(holds).mapToLong(lane -> 1L << lane).sum();
    push(
        out,
        bits,
        VectorApi.MASK,
        start -> {
          start.getStatic(VectorApi.INT_VECTOR, "SPECIES_PREFERRED", VectorApi.SPECIES);
          start.push(bits);
          start.invokeStatic(
              VectorApi.MASK,
              new Method(
                  "fromLong", VectorApi.MASK, new Type[] {VectorApi.SPECIES, Type.LONG_TYPE}));
        });
  }

  /** Pushes a vector of ints, or a shuffle for them. */
  void pushLanes(GeneratorAdapter out, Type type, IntUnaryOperator ofLane) {
    List<Integer> lanes = Words.generate(width, ofLane::applyAsInt);
    push(out, lanes, type, start -> fromArray(start, type, lanes));
  }

  private static void fromArray(GeneratorAdapter out, Type type, List<Integer> lanes) {
    out.getStatic(VectorApi.INT_VECTOR, "SPECIES_PREFERRED", VectorApi.SPECIES);
    out.push(lanes.size());
    out.newArray(Type.INT_TYPE);
    for (int i = 0; i < lanes.size(); i++) {
      out.dup();
      out.push(i);
      out.push((int) lanes.get(i));
      out.arrayStore(Type.INT_TYPE);
    }
    out.push(0);
    out.invokeStatic(
        type,
        new Method("fromArray", type, new Type[] {VectorApi.SPECIES, Code.INTS, Type.INT_TYPE}));
  }

  /** Writes the fields, and the code that sets them. */
  void write() {
    GeneratorAdapter out =
        new GeneratorAdapter(Opcodes.ACC_STATIC, new Method("<clinit>", "()V"), null, null, owner);
    for (Field field : fields.values()) {
      owner.visitField(
          Opcodes.ACC_STATIC | Opcodes.ACC_FINAL,
          field.name,
          field.type.getDescriptor(),
          null,
          null);
      field.make.accept(out);
      out.putStatic(KernelWriter.SELF, field.name, field.type);
    }
    out.returnValue();
    out.endMethod();
  }
}
