package dev.spirvana.batch;

import dev.spirvana.ir.Atomic;
import dev.spirvana.ir.Wide;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/** Runs an {@link Atomic} in lane order. Out of bounds, it gives zero and changes nothing. */
final class AtomicStep implements Step {
  private static final VarHandle WORDS = MethodHandles.arrayElementVarHandle(int[].class);

  private final Atomic op;
  private final int result;
  private final int[] in;

  AtomicStep(Atomic op, int result, int[] in) {
    this.op = op;
    this.result = result;
    this.in = in;
  }

  @Override
  public void run(Frame frame) {
    Region common = frame.batch().region(frame.get(in[0], frame.from()));
    int[] results = frame.lanes(result);
    if (countsLocally(frame, common)) {
      count(
          common.words(),
          frame.lanes(in[1]),
          frame.get(in[2], 0),
          frame.get(in[4], 0),
          results,
          frame.from(),
          frame.to());
      return;
    }
    for (int word = 0; word < (isWide() ? 2 : 1); word++) {
      Arrays.fill(frame.lanes(result + word), frame.from(), frame.to(), 0);
    }
    int[] indices = frame.lanes(in[1]);
    int[] displacements = frame.lanes(in[2]);
    int[] enabled = frame.lanes(in[3]);
    int[] operands = frame.lanes(in[4]);
    int[] comparators = frame.lanes(in[5]);
    for (int first = frame.from(); first < frame.to(); first += Batch.SUBGROUP) {
      for (int lanes = CrossLane.bits(enabled, first, first + Batch.SUBGROUP);
          lanes != 0;
          lanes &= lanes - 1) {
        int lane = first + Integer.numberOfTrailingZeros(lanes);
        Region memory = in[0] < 0 ? common : frame.batch().region(frame.get(in[0], lane));
        int at = indices[lane] + displacements[lane];
        if (memory.contains(at) && isWide()) {
          long old = updateWide(frame, lane, memory, at);
          results[lane] = (int) old;
          frame.lanes(result + 1)[lane] = (int) (old >> 32);
        } else if (memory.contains(at)) {
          results[lane] = update(memory, memory.base() + at, operands[lane], comparators[lane]);
        }
      }
    }
  }

  private boolean isWide() {
    return in.length > 6;
  }

  /** Whether every lane adds one number in workgroup memory, which is by far the commonest use. */
  private boolean countsLocally(Frame frame, Region memory) {
    return op == Atomic.ADD
        && !isWide()
        && (in[0] & in[2] & in[4]) < 0
        && !memory.shared()
        && memory.isWhole()
        && frame.all(in[3]);
  }

  private static void count(
      int[] words, int[] indices, int displacement, int step, int[] results, int from, int to) {
    for (int lane = from; lane < to; lane++) {
      int at = indices[lane] + displacement;
      int old = 0;
      if (at >= 0 && at < words.length) {
        old = words[at];
        words[at] = old + step;
      }
      results[lane] = old;
    }
  }

  private int update(Region memory, int at, int operand, int comparator) {
    int[] words = memory.words();
    if (!memory.shared()) {
      int old = words[at];
      words[at] = (int) op.apply(old, operand, comparator, false);
      return old;
    }
    if (op == Atomic.ADD) {
      return (int) WORDS.getAndAdd(words, at, operand);
    }
    while (true) {
      int old = (int) WORDS.getVolatile(words, at);
      int updated = (int) op.apply(old, operand, comparator, false);
      if (updated == old || WORDS.compareAndSet(words, at, old, updated)) {
        return old;
      }
    }
  }

  private long updateWide(Frame frame, int lane, Region memory, int low) {
    int high = frame.get(in[1], lane) + frame.get(in[6], lane);
    if (!memory.contains(high)) {
      return 0;
    }
    long operand = Wide.join(frame.get(in[4], lane), frame.get(in[7], lane));
    long comparator = Wide.join(frame.get(in[5], lane), frame.get(in[8], lane));
    int[] words = memory.words();
    synchronized (words) {
      long old = Wide.join(memory.get(low), memory.get(high));
      long updated = op.apply(old, operand, comparator, true);
      words[memory.base() + low] = (int) updated;
      words[memory.base() + high] = (int) (updated >> 32);
      return old;
    }
  }
}
