package dev.spirvana.jit.internal.kernel;

import dev.spirvana.ir.Node;
import dev.spirvana.ir.Prim;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** One lane at a time, for JVMs without the Vector API. */
final class ScalarCode implements LaneCode {
  private final Code code;
  private final Map<Node, Integer> locals = new HashMap<>();

  private final Set<Node> compared = new HashSet<>();

  /** The phis whose locals are floats, which spares two moves between registers an iteration. */
  private final Set<Node> floatPhis = new HashSet<>();

  ScalarCode(Code code) {
    this.code = code;
  }

  private void push(Node node) {
    Integer local = locals.get(node);
    if (local != null) {
      code.out.loadLocal(local);
      if (floatPhis.contains(node)) {
        ScalarPrimitives.toBits(code.out);
      }
    } else {
      code.pushScalar(node);
    }
  }

  @Override
  public void load(Node node, int array, Runnable lane) {
    code.out.loadLocal(array);
    lane.run();
    code.out.arrayLoad(Type.INT_TYPE);
    locals.put(node, code.keep(Type.INT_TYPE));
  }

  @Override
  public void store(@Nullable Node node, int array, Runnable lane) {
    code.out.loadLocal(array);
    lane.run();
    if (node == null) {
      code.out.push(0);
    } else {
      push(node);
    }
    code.out.arrayStore(Type.INT_TYPE);
  }

  @Override
  public void number(Node node, Runnable first) {
    first.run();
    locals.put(node, code.keep(Type.INT_TYPE));
  }

  @Override
  public boolean has(Node node) {
    return locals.containsKey(node);
  }

  @Override
  public boolean isMask(Node node) {
    return false;
  }

  @Override
  public void compute(Node node) {
    if (node.is(Prim.FLT) || node.is(Prim.FLE) || node.is(Prim.FEQ)) {
      compared.add(node);
    }
    if (node.is(Prim.SELECT) && comparesFloats(node.input(0))) {
      choose(node.input(0), () -> push(node.input(1)), () -> push(node.input(2)));
    } else if (node.is(Prim.AND)
        && comparesFloats(node.input(1))
        && !comparesFloats(node.input(0))) {
      choose(node.input(1), () -> push(node.input(0)), () -> code.out.push(0));
    } else {
      code.compute(node, this::push);
    }
    locals.put(node, code.keep(Type.INT_TYPE));
  }

  /** Whether a node is a comparison that this kernel makes, so that its operands are at hand. */
  private boolean comparesFloats(Node node) {
    return compared.contains(node);
  }

  /** A branch keeps floats in their registers, and neighbouring lanes mostly take it alike. */
  private void choose(Node comparison, Runnable yes, Runnable no) {
    Label otherwise = new Label();
    int result = code.out.newLocal(Type.FLOAT_TYPE);
    Label done = new Label();
    comparison
        .inputs()
        .forEach(input -> {
          push(input);
          ScalarPrimitives.toFloat(code.out);
        });
    code.out.visitInsn(Opcodes.FCMPG);
    code.out.visitJumpInsn(
        comparison.is(Prim.FLT)
            ? Opcodes.IFGE
            : comparison.is(Prim.FLE) ? Opcodes.IFGT : Opcodes.IFNE,
        otherwise);
    yes.run();
    ScalarPrimitives.toFloat(code.out);
    code.out.storeLocal(result);
    code.out.goTo(done);
    code.out.mark(otherwise);
    no.run();
    ScalarPrimitives.toFloat(code.out);
    code.out.storeLocal(result);
    code.out.mark(done);
    code.out.loadLocal(result);
    ScalarPrimitives.toBits(code.out);
  }

  @Override
  public void gather(LoadGroup group, Runnable lane, List<LaneCode> copies) {
    copies.forEach(copy -> group.loads().forEach(((ScalarCode) copy)::gather));
  }

  private void gather(Node load) {
    Code.Memory memory = code.memory(load.input(0));
    load.inputs().subList(1, 3).forEach(this::push);
    code.out.visitInsn(Opcodes.IADD);
    code.loadIfInside(memory);
    locals.put(load, code.keep(Type.INT_TYPE));
  }

  @Override
  public void any(Node node, List<LaneCode> copies) {
    push(node);
    for (LaneCode copy : copies.subList(1, copies.size())) {
      ((ScalarCode) copy).push(node);
      code.out.visitInsn(Opcodes.IOR);
    }
    code.out.push(1);
    code.out.visitInsn(Opcodes.IAND);
  }

  @Override
  public void startPhi(Node phi, Node next) {
    push(phi.input(0));
    if (VectorOperator.givesFloats(next)) {
      floatPhis.add(phi);
      ScalarPrimitives.toFloat(code.out);
    }
    locals.put(phi, code.keep(floatPhis.contains(phi) ? Type.FLOAT_TYPE : Type.INT_TYPE));
  }

  @Override
  public void updatePhi(Node phi, Node next) {
    push(next);
    if (floatPhis.contains(phi)) {
      ScalarPrimitives.toFloat(code.out);
    }
    code.out.storeLocal(Objects.requireNonNull(locals.get(phi)));
  }

  @Override
  public Runnable checkpoint() {
    return () -> {};
  }
}
