package dev.spirvana.check;

import dev.spirvana.batch.Batch;
import dev.spirvana.spirv.Instruction;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds accesses to a word of workgroup memory that nothing orders. All lanes run in step, so one
 * clock serves them all: an earlier access is ordered before a lane's if the lane has since passed
 * a barrier with its maker, or has made an atomic access after the maker's fence and atomic.
 */
final class Races {
  /** An access that clashes with a later one. */
  record Rival(int lane, Instruction instruction, boolean wrote) {}

  /** For each word, one access. */
  private static final class History {
    final long[] time;
    final int[] lane;
    final int[] instruction;

    History(int words) {
      time = new long[words];
      lane = new int[words];
      instruction = new int[words];
    }

    void set(int word, long when, int who, int where) {
      time[word] = when;
      lane[word] = who;
      instruction[word] = where;
    }
  }

  /** The latest access of a kind to each word, and one by a lane that is as far off as possible. */
  private final class Pair {
    final History latest = new History(values.length);
    final History other = new History(values.length);

    void add(int word, int lane, int instruction) {
      int previous = latest.lane[word];
      if (previous != lane
          && (!sameSubgroup(previous, lane)
              || sameSubgroup(other.lane[word], lane)
              || other.time[word] <= workgroupBarrier[lane])) {
        other.set(word, latest.time[word], previous, latest.instruction[word]);
      }
      latest.set(word, now, lane, instruction);
    }

    @Nullable Rival rival(int word, int lane, boolean wrote) {
      Rival rival = unordered(latest, word, lane, wrote);
      return rival != null ? rival : unordered(other, word, lane, wrote);
    }
  }

  private final List<Instruction> instructions;
  private final int[] values;
  private final History writes;
  private final Pair reads;
  private final Pair updates;

  // For each lane, when it last did these things.
  private final long[] workgroupBarrier;
  private final long[] subgroupBarrier;
  private final long[] fence;
  private final long[] atomic;

  /** For each lane, the time of its last fence that an atomic has followed. */
  private final long[] released;

  private long now;

  Races(List<Instruction> instructions, int words, int lanes) {
    this.instructions = instructions;
    values = new int[words];
    writes = new History(words);
    reads = new Pair();
    updates = new Pair();
    workgroupBarrier = new long[lanes];
    subgroupBarrier = new long[lanes];
    fence = new long[lanes];
    atomic = new long[lanes];
    released = new long[lanes];
  }

  /** Other workgroups take over the memory. */
  void reset() {
    Arrays.fill(workgroupBarrier, now++);
  }

  void barrier(BitSet lanes, boolean wholeWorkgroup) {
    stamp(wholeWorkgroup ? workgroupBarrier : subgroupBarrier, lanes);
  }

  void fence(BitSet lanes) {
    stamp(fence, lanes);
  }

  /** The lanes have made an atomic access to any memory. */
  void atomic(BitSet lanes) {
    stamp(atomic, lanes);
    lanes.stream().forEach(lane -> released[lane] = fence[lane]);
  }

  private void stamp(long[] times, BitSet lanes) {
    for (int first = lanes.nextSetBit(0), end; first >= 0; first = lanes.nextSetBit(end)) {
      end = lanes.nextClearBit(first);
      Arrays.fill(times, first, end, now);
    }
    now++;
  }

  /** Notes one lane's access, and gives an earlier one with which it races. */
  @Nullable Rival add(Instruction in, Access access, int lane) {
    int word = access.index(lane);
    if (word < 0 || word >= values.length) {
      return null;
    }
    Rival rival = unordered(writes, word, lane, true);
    if (access.writes() && !access.isAtomic()) {
      // Whichever of two equal writes comes last, the word ends up the same.
      rival = values[word] == access.value(lane) ? null : rival;
      values[word] = access.value(lane);
      writes.set(word, now, lane, in.index());
    } else {
      (access.isAtomic() ? updates : reads).add(word, lane, in.index());
    }
    if (rival == null && access.writes()) {
      rival = reads.rival(word, lane, false);
    }
    return rival != null || access.isAtomic() ? rival : updates.rival(word, lane, true);
  }

  private @Nullable Rival unordered(History history, int word, int lane, boolean wrote) {
    long time = history.time[word];
    int other = history.lane[word];
    boolean ordered =
        time <= workgroupBarrier[lane]
            || other == lane
            || (time <= subgroupBarrier[lane] && sameSubgroup(lane, other))
            || (time <= released[other] && released[other] < atomic[lane]);
    return ordered ? null : new Rival(other, instructions.get(history.instruction[word]), wrote);
  }

  private static boolean sameSubgroup(int lane, int other) {
    return lane / Batch.SUBGROUP == other / Batch.SUBGROUP;
  }
}
