package dev.spirvana.batch;

import dev.spirvana.ir.Atomic;
import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Message;
import dev.spirvana.ir.Node;
import dev.spirvana.ir.Paired;
import dev.spirvana.ir.Prim;
import dev.spirvana.ir.Table;
import dev.spirvana.ir.Undefined;
import dev.spirvana.ir.Wide;
import java.lang.invoke.VarHandle;

/** Turns a node into the step that computes it for every lane. */
public final class Steps {
  private Steps() {}

  /** Whether a node has a second result, which goes to the register after its first. */
  public static boolean hasHighWord(Node node) {
    return node.op() instanceof Wide || (node.op() instanceof Atomic && node.inputCount() > 6);
  }

  /**
   * The step for a node that is no source of values.
   *
   * @param result a register that is none of the inputs; unused if the node has no result
   * @param in the operands that hold the node's inputs
   */
  public static Step of(Node node, int result, int[] in) {
    return switch (node.op()) {
      case Prim prim -> apply(prim, result, in);
      case Wide wide -> {
        WideLoop loop = Templates.copy(WideLoop.class, wide);
        yield frame -> loop.run(frame, result, in);
      }
      case Paired paired -> {
        WideLoop loop = Templates.copy(WideLoop.class, paired.op());
        yield frame -> loop.runPaired(frame, result, in);
      }
      case Atomic atomic -> new AtomicStep(atomic, result, in);
      case Table table -> frame -> lookUp(frame, table, frame.lanes(result), frame.lanes(in[0]));
      case Message message -> frame -> send(frame, message, in);
      case Undefined _ -> copy(result, in[0]);
      default -> basic(node, result, in);
    };
  }

  private static Step basic(Node node, int result, int[] in) {
    return switch ((Basic) node.op()) {
      case READ, LOAD -> new LoadStep(in[0], in[1], new int[] {in[2]}, new int[] {result});
      case STORE -> new StoreStep(in);
      case CLEAR ->
          frame -> StoreStep.clear(frame, in[0], frame.get(in[1], 0), frame.get(in[2], 0));
      case SIZE -> frame -> size(frame, frame.lanes(result), frame.lanes(in[0]));
      case FENCE -> frame -> VarHandle.fullFence();
      case QUAD ->
          frame -> CrossLane.quad(frame, frame.lanes(result), frame.lanes(in[0]), node.immediate());
      case SHUFFLE ->
          frame ->
              CrossLane.shuffle(frame, frame.lanes(result), frame.lanes(in[0]), frame.lanes(in[1]));
      case ZIP ->
          frame ->
              CrossLane.zip(
                  frame,
                  frame.lanes(result),
                  frame.lanes(in[0]),
                  frame.lanes(in[1]),
                  node.immediate());
      case BALLOT -> frame -> CrossLane.ballot(frame, frame.lanes(result), frame.lanes(in[0]));
      case CONSTANT, LANE, INPUT, PARAMETER, HIGH ->
          throw new IllegalArgumentException("no step computes " + node);
    };
  }

  /** A primitive's step. Its result may be one of its inputs. */
  public static Step apply(Prim prim, int result, int... in) {
    return new Apply(
        LaneLoop.of(prim), result, in[0], in[Math.min(1, in.length - 1)], in[in.length - 1]);
  }

  private record Apply(LaneLoop loop, int result, int a, int b, int c) implements Step {
    @Override
    public void run(Frame frame) {
      loop.run(
          frame.lanes(result),
          frame.lanes(a),
          frame.lanes(b),
          frame.lanes(c),
          frame.from(),
          frame.to());
    }
  }

  public static Step copy(int register, int operand) {
    return new Copy(register, operand);
  }

  private record Copy(int register, int operand) implements Step {
    @Override
    public void run(Frame frame) {
      int from = frame.from();
      System.arraycopy(frame.lanes(operand), from, frame.lanes(register), from, frame.to() - from);
    }
  }

  private static void lookUp(Frame frame, Table table, int[] result, int[] index) {
    for (int lane = frame.from(), to = frame.to(); lane < to; lane++) {
      result[lane] = table.get(index[lane]);
    }
  }

  private static void size(Frame frame, int[] result, int[] region) {
    for (int lane = frame.from(), to = frame.to(); lane < to; lane++) {
      result[lane] = (int) frame.batch().region(region[lane]).bytes();
    }
  }

  private static void send(Frame frame, Message message, int[] in) {
    int[] words = new int[in.length - 1];
    for (int lane = frame.from(), to = frame.to(); lane < to; lane++) {
      if (frame.get(in[0], lane) != 0) {
        for (int i = 0; i < words.length; i++) {
          words[i] = frame.get(in[i + 1], lane);
        }
        frame.batch().messages().accept(message.text(words));
      }
    }
  }
}
