package dev.spirvana.jit.internal.kernel;

import dev.spirvana.ir.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** One lane at a time, for JVMs without the Vector API. */
final class ScalarCode implements LaneCode {
  private final Code code;
  private final Map<Node, Integer> locals = new HashMap<>();

  ScalarCode(Code code) {
    this.code = code;
  }

  private void push(Node node) {
    Integer local = locals.get(node);
    if (local != null) {
      code.out.loadLocal(local);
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
  public boolean has(Node node) {
    return locals.containsKey(node);
  }

  @Override
  public void compute(Node node) {
    code.compute(node, this::push);
    locals.put(node, code.keep(Type.INT_TYPE));
  }

  @Override
  public void gather(List<Node> loads, int slope) {
    loads.forEach(this::compute);
  }

  @Override
  public void any(Node node) {
    push(node);
    code.out.push(1);
    code.out.visitInsn(Opcodes.IAND);
  }

  @Override
  public void startPhi(Node phi, Node next) {
    compute(phi);
  }

  @Override
  public void updatePhi(Node phi, Node next) {
    push(next);
    code.out.storeLocal(Objects.requireNonNull(locals.get(phi)));
  }

  @Override
  public Runnable checkpoint() {
    return () -> {};
  }
}
