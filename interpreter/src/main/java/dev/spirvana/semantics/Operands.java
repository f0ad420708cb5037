package dev.spirvana.semantics;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.ir.Real;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.model.Type;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One instruction's operands, as expressions. Numbers narrower than 32 bits are widened on the way
 * in and narrowed on the way out, so a meaning only deals with words and pairs of them.
 */
public final class Operands {
  private final ShaderModule module;
  private final Instruction instruction;
  private final Builder builder;
  private final @Nullable Lowering lowering;
  private final int first;

  /** Without a lowering, all operands are constants. */
  Operands(
      ShaderModule module, Instruction instruction, Builder builder, @Nullable Lowering lowering) {
    this.module = module;
    this.instruction = instruction;
    this.builder = builder;
    this.lowering = lowering;
    this.first = instruction.op() == Op.ExtInst ? 2 : instruction.op() == Op.SpecConstantOp ? 1 : 0;
  }

  public ShaderModule module() {
    return module;
  }

  public Instruction instruction() {
    return instruction;
  }

  public Builder builder() {
    return builder;
  }

  public Lowering lowering() {
    if (lowering == null) {
      throw new InvalidInputException("this operation cannot make a constant");
    }
    return lowering;
  }

  public int count() {
    return instruction.count() - first;
  }

  /** An operand as written: a literal or an id. */
  public int literal(int operand) {
    return instruction.operand(first + operand);
  }

  public Type resultType() {
    return module.type(instruction.type());
  }

  public Type type(int operand) {
    return module.typeOf(literal(operand));
  }

  public List<Int> words(int operand) {
    return lowering != null
        ? lowering.value(literal(operand))
        : Words.constants(builder, module.constant(literal(operand)));
  }

  /** The components of a scalar, vector or matrix of any kind, extended to 32 bits if narrower. */
  public List<Int> ints(int operand, boolean signed) {
    return Words.components(type(operand).scalar(), words(operand), signed);
  }

  /** A scalar integer's low word. */
  public Int index(int operand) {
    return ints(operand, true).get(0).low();
  }

  public List<Real> reals(int operand) {
    int width = type(operand).scalar().width();
    FloatControls controls = controls(width);
    return Words.map(ints(operand, false), bits -> controls.decode(bits));
  }

  public Real real(int operand) {
    return reals(operand).get(0);
  }

  public List<Bool> bools(int operand) {
    return Words.map(words(operand), Int::asBool);
  }

  FloatControls controls(int width) {
    return FloatControls.of(
        lowering == null ? null : lowering.program().entry(),
        module.decorations(instruction.result()),
        width);
  }

  public List<Int> fromInts(List<Int> components) {
    return Words.flatten(resultType().scalar(), components);
  }

  public List<Int> fromReals(List<Real> components) {
    return fromReals(resultType().scalar(), components);
  }

  List<Int> fromReals(Type.Scalar type, List<Real> components) {
    FloatControls controls = controls(type.width());
    return Words.flatten(type, Words.map(components, controls::encode));
  }

  List<Int> fromReal(Real value) {
    return fromReals(List.of(value));
  }
}
