package dev.spirvana.jit.internal.kernel;

import dev.spirvana.ir.Node;
import dev.spirvana.ir.Prim;
import java.util.Arrays;
import java.util.function.Consumer;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/**
 * The bytecode of each primitive for one lane. The common ones are written out, without branches,
 * because C2 stops inlining calls in a method as large as a kernel.
 */
final class ScalarPrimitives {
  private static final Type PRIM = Type.getType(Prim.class);
  private static final Type MATH = Type.getType(Math.class);
  private static final Type FLOAT = Type.getType(Float.class);

  private final GeneratorAdapter out;
  private final Node node;
  private final Consumer<Node> push;

  private ScalarPrimitives(GeneratorAdapter out, Node node, Consumer<Node> push) {
    this.out = out;
    this.node = node;
    this.push = push;
  }

  /** Pushes the bits of a node's result; {@code push} does so for an input. */
  static void write(GeneratorAdapter out, Prim prim, Node node, Consumer<Node> push) {
    new ScalarPrimitives(out, node, push).write(prim);
  }

  private void write(Prim prim) {
    switch (prim) {
      case FADD -> onFloats(() -> out.visitInsn(Opcodes.FADD));
      case FSUB -> onFloats(() -> out.visitInsn(Opcodes.FSUB));
      case FMUL -> onFloats(() -> out.visitInsn(Opcodes.FMUL));
      case FDIV -> onFloats(() -> out.visitInsn(Opcodes.FDIV));
      case FMA -> onFloats(() -> out.invokeStatic(MATH, new Method("fma", "(FFF)F")));
      case FSQRT -> onDouble("sqrt");
      case FLOOR -> onDouble("floor");
      case ROUND_EVEN -> onDouble("rint");
      case FNEG -> onFloats(() -> out.visitInsn(Opcodes.FNEG));
      case FABS -> onFloats(() -> out.invokeStatic(MATH, new Method("abs", "(F)F")));
      case FLT -> lessAsFloats();
      case I2F -> {
        onInts(Opcodes.I2F);
        toBits(out);
      }
      case F2I -> {
        floats();
        out.visitInsn(Opcodes.F2I);
      }
      case IADD -> onInts(Opcodes.IADD);
      case ISUB -> onInts(Opcodes.ISUB);
      case IMUL -> onInts(Opcodes.IMUL);
      case UMUL_HIGH -> {
        for (Node input : node.inputs()) {
          push.accept(input);
          unsigned(out);
        }
        out.visitInsn(Opcodes.LMUL);
        out.push(Integer.SIZE);
        out.visitInsn(Opcodes.LUSHR);
        out.visitInsn(Opcodes.L2I);
      }
      case AND -> onInts(Opcodes.IAND);
      case OR -> onInts(Opcodes.IOR);
      case XOR -> onInts(Opcodes.IXOR);
      case SHL -> onInts(Opcodes.ISHL);
      case SHR -> onInts(Opcodes.IUSHR);
      case SAR -> onInts(Opcodes.ISHR);
      case IMIN, IMAX -> {
        onInts();
        out.invokeStatic(MATH, new Method(prim == Prim.IMIN ? "min" : "max", "(II)I"));
      }
      case ILT -> {
        for (Node input : node.inputs()) {
          push.accept(input);
          out.visitInsn(Opcodes.I2L);
        }
        signOfDifference();
      }
      case IEQ -> {
        onInts(Opcodes.IXOR);
        below(1);
      }
      case SELECT -> {
        onInts(Opcodes.IXOR, Opcodes.IAND);
        push.accept(node.input(2));
        out.visitInsn(Opcodes.IXOR);
      }
      case FLE, FEQ, IDIV, UDIV, UMIN -> {
        out.getStatic(PRIM, prim.name(), PRIM);
        onInts(Opcodes.ICONST_0);
        out.invokeVirtual(PRIM, new Method("apply", "(III)I"));
      }
    }
  }

  private void onInts(int... instructions) {
    node.inputs().forEach(push);
    Arrays.stream(instructions).forEach(out::visitInsn);
  }

  private void floats() {
    for (Node input : node.inputs()) {
      push.accept(input);
      toFloat(out);
    }
  }

  static void toFloat(GeneratorAdapter out) {
    out.invokeStatic(FLOAT, new Method("intBitsToFloat", "(I)F"));
  }

  static void toBits(GeneratorAdapter out) {
    out.invokeStatic(FLOAT, new Method("floatToRawIntBits", "(F)I"));
  }

  private void onFloats(Runnable operation) {
    floats();
    operation.run();
    toBits(out);
  }

  private void onDouble(String function) {
    floats();
    out.visitInsn(Opcodes.F2D);
    out.invokeStatic(MATH, new Method(function, "(D)D"));
    out.visitInsn(Opcodes.D2F);
    toBits(out);
  }

  /** See {@link Prim#FLT}. */
  private void lessAsFloats() {
    write(Prim.FSUB);
    out.push(Integer.MAX_VALUE);
    out.visitInsn(Opcodes.IADD);
    below(Float.floatToRawIntBits(Float.POSITIVE_INFINITY));
  }

  /** Whether the int on the stack, as unsigned, is less than a bound. */
  private void below(long bound) {
    unsigned(out);
    out.push(bound);
    signOfDifference();
  }

  /** Widens an int to a long that is not negative. */
  static void unsigned(GeneratorAdapter out) {
    out.visitInsn(Opcodes.I2L);
    out.push(0xffffffffL);
    out.visitInsn(Opcodes.LAND);
  }

  private void signOfDifference() {
    out.visitInsn(Opcodes.LSUB);
    out.push(63);
    out.visitInsn(Opcodes.LSHR);
    out.visitInsn(Opcodes.L2I);
  }
}
