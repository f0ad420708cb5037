package dev.spirvana.jit.internal.kernel;

import static dev.spirvana.jit.internal.kernel.VectorApi.ASSOCIATIVE;
import static dev.spirvana.jit.internal.kernel.VectorApi.BINARY;
import static dev.spirvana.jit.internal.kernel.VectorApi.COMPARISON;
import static dev.spirvana.jit.internal.kernel.VectorApi.CONVERSION;
import static dev.spirvana.jit.internal.kernel.VectorApi.TERNARY;
import static dev.spirvana.jit.internal.kernel.VectorApi.UNARY;

import dev.spirvana.ir.Node;
import dev.spirvana.ir.Prim;
import dev.spirvana.jit.internal.kernel.VectorCode.Form;
import java.util.Arrays;
import org.objectweb.asm.Type;

/** The field of {@code VectorOperators} that computes a primitive. */
record VectorOperator(String name, Type type, Form operands, Form result) {
  static VectorOperator of(Prim prim) {
    return switch (prim) {
      case FADD -> floats("ADD", ASSOCIATIVE);
      case FSUB -> floats("SUB", BINARY);
      case FMUL -> floats("MUL", ASSOCIATIVE);
      case FDIV -> floats("DIV", BINARY);
      case FMA -> floats("FMA", TERNARY);
      case FSQRT -> floats("SQRT", UNARY);
      case FNEG -> floats("NEG", UNARY);
      case FABS -> floats("ABS", UNARY);
      case FLT -> new VectorOperator("LT", COMPARISON, Form.FLOATS, Form.FLOAT_MASK);
      case FLE -> new VectorOperator("LE", COMPARISON, Form.FLOATS, Form.FLOAT_MASK);
      case FEQ -> new VectorOperator("EQ", COMPARISON, Form.FLOATS, Form.FLOAT_MASK);
      case I2F -> new VectorOperator("I2F", CONVERSION, Form.INTS, Form.FLOATS);
      case F2I -> new VectorOperator("F2I", CONVERSION, Form.FLOATS, Form.INTS);
      case IADD -> ints("ADD", ASSOCIATIVE);
      case ISUB -> ints("SUB", BINARY);
      case IMUL -> ints("MUL", ASSOCIATIVE);
      case IMIN -> ints("MIN", ASSOCIATIVE);
      case UMIN -> ints("UMIN", ASSOCIATIVE);
      case IMAX -> ints("MAX", ASSOCIATIVE);
      case ILT -> new VectorOperator("LT", COMPARISON, Form.INTS, Form.INT_MASK);
      case IEQ -> new VectorOperator("EQ", COMPARISON, Form.INTS, Form.INT_MASK);
      case AND, OR, XOR -> ints(prim.name(), ASSOCIATIVE);
      case SHL -> ints("LSHL", BINARY);
      case SHR -> ints("LSHR", BINARY);
      case SAR -> ints("ASHR", BINARY);
      // A select is a blend, and a product's upper word is made of longs. Division is left to a
      // shared loop, and rounding is expanded.
      case SELECT, UMUL_HIGH, IDIV, UDIV, FLOOR, ROUND_EVEN -> ints("", BINARY);
    };
  }

  /** The vector's method that takes this operator. */
  String method() {
    return result.isMask() ? "compare" : "lanewise";
  }

  /** That method's parameters: the operator, and the operands after the first. */
  Type[] arguments(int arity) {
    Type[] arguments = new Type[arity];
    Arrays.fill(arguments, VectorApi.VECTOR);
    arguments[0] = type.equals(ASSOCIATIVE) ? BINARY : type;
    return arguments;
  }

  static boolean givesFloats(Node node) {
    return node.op() instanceof Prim prim && of(prim).result() == Form.FLOATS;
  }

  static boolean isLogical(Prim prim) {
    return prim == Prim.AND || prim == Prim.OR || prim == Prim.XOR;
  }

  static boolean isShift(Prim prim) {
    return prim == Prim.SHL || prim == Prim.SHR || prim == Prim.SAR;
  }

  private static VectorOperator floats(String name, Type type) {
    return new VectorOperator(name, type, Form.FLOATS, Form.FLOATS);
  }

  private static VectorOperator ints(String name, Type type) {
    return new VectorOperator(name, type, Form.INTS, Form.INTS);
  }
}
