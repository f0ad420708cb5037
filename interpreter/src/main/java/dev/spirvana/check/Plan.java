package dev.spirvana.check;

import dev.spirvana.interpreter.Action;
import dev.spirvana.interpreter.Machine;
import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Node;
import dev.spirvana.ir.Undefined;
import dev.spirvana.model.Type;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import dev.spirvana.spirv.StorageClass;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Shadow} works out once about an action, so as to skip the rest of it when it can.
 */
final class Plan {
  private static final Set<Op> FILTERING = EnumSet.noneOf(Op.class);

  static {
    Arrays.stream(Op.values())
        .filter(op -> op.name().matches("Image.*(Sample|Gather|Query).*"))
        .forEach(FILTERING::add);
  }

  final @Nullable Instruction instruction;
  final Action action;
  final Node[] nodes;

  /** By position in {@link #nodes}. */
  final @Nullable Access[] accesses;

  /** The registers that the action reads. */
  final int[] inputs;

  /** The positions of the nodes that matter even if none of their inputs is suspect. */
  final int[] eventful;

  /** Whether the accesses are the harness's own, which are in order wherever they go. */
  final boolean byHarness;

  /** Whether the accesses are a sampler's, for which every coordinate is a valid one. */
  final boolean bySampler;

  /**
   * Whether an access out of bounds is undefined. For a storage image it is not: loads give zero
   * and stores are dropped.
   */
  final boolean needsBounds;

  final boolean revised;

  Plan(Machine machine, @Nullable Instruction in, Action action, Origins origins) {
    this.instruction = in;
    this.action = action;
    Op op = in == null ? Op.Nop : in.op();
    byHarness = in == null || op == Op.EmitVertex || op == Op.EndPrimitive;
    bySampler = FILTERING.contains(op);
    needsBounds =
        op == Op.Load
            || op == Op.Store
            || op == Op.CopyMemory
            || op == Op.ImageFetch
            || (in != null && op.name().startsWith("Atomic") && !isTexel(machine, in.operand(0)));
    revised = in != null && in.type() != 0 && op != Op.FunctionCall && origins.revises(in);
    nodes =
        action.routine().nodes().stream().filter(node -> !node.isConstant()).toArray(Node[]::new);
    accesses = new Access[nodes.length];
    for (int i = 0; i < nodes.length; i++) {
      if (Access.isAccess(nodes[i]) && !bySampler) {
        accesses[i] = new Access(machine, action.routine(), nodes[i]);
      }
    }
    inputs =
        Arrays.stream(nodes)
            .filter(node -> node.is(Basic.INPUT))
            .mapToInt(Node::immediate)
            .toArray();
    eventful =
        IntStream.range(0, nodes.length)
            .filter(i ->
                accesses[i] != null
                    || nodes[i].is(Basic.CLEAR)
                    || nodes[i].op() instanceof Undefined)
            .toArray();
  }

  private static boolean isTexel(Machine machine, int pointer) {
    return machine.program().entry().module().typeOf(pointer) instanceof Type.Pointer type
        && type.storage() == StorageClass.Image;
  }

  /** One more than the highest id of a node. */
  int nodeBound() {
    List<Node> all = action.routine().nodes();
    return all.isEmpty() ? 0 : all.getLast().id() + 1;
  }
}
