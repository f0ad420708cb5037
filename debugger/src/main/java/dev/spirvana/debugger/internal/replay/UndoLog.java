package dev.spirvana.debugger.internal.replay;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Frame;
import dev.spirvana.batch.Region;
import dev.spirvana.batch.Routine;
import dev.spirvana.ir.Node;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;

/** What shared memory held at one moment, for the pages that have been written since. */
final class UndoLog {
  private static final int PAGE_WORDS = 64;
  private static final int PAGE_BYTES = 4 * PAGE_WORDS + 64;

  private final IdentityHashMap<int[], Map<Integer, int[]>> arrays = new IdentityHashMap<>();

  /** Keeps the words that a store or an atomic is about to change. */
  void before(Frame frame, Routine routine, Node write) {
    int regions = routine.operand(write.input(0));
    if (regions < 0 && frame.get(regions, 0) < Batch.FIRST_HOST) {
      return; // The machine saves its own memory.
    }
    int[] indexes = frame.lanes(routine.operand(write.input(1)));
    int[] mask = frame.lanes(routine.operand(write.input(3)));
    for (int lane = frame.from(); lane < frame.to(); lane++) {
      if (mask[lane] != 0 && frame.get(regions, lane) >= Batch.FIRST_HOST) {
        Region region = frame.batch().region(frame.get(regions, lane));
        keep(region, indexes[lane] + frame.get(routine.operand(write.input(2)), lane));
        if (write.inputCount() > 6) { // A 64-bit atomic has a displacement for its high word.
          keep(region, indexes[lane] + frame.get(routine.operand(write.input(6)), lane));
        }
      }
    }
  }

  private void keep(Region region, int index) {
    if (region.contains(index)) {
      int[] words = region.words();
      int first = (region.base() + index) / PAGE_WORDS * PAGE_WORDS;
      pages(words)
          .computeIfAbsent(
              first,
              _ -> Arrays.copyOfRange(words, first, Math.min(words.length, first + PAGE_WORDS)));
    }
  }

  private Map<Integer, int[]> pages(int[] words) {
    return arrays.computeIfAbsent(words, _ -> new HashMap<>());
  }

  /** Takes over the log of the stretch of time that follows its own. */
  void absorb(UndoLog later) {
    later.arrays.forEach((words, pages) -> pages.forEach(pages(words)::putIfAbsent));
  }

  /** Puts the pages back, and forgets them. */
  void undo() {
    arrays.forEach((words, pages) ->
        pages.forEach((first, page) -> System.arraycopy(page, 0, words, first, page.length)));
    arrays.clear();
  }

  long bytes() {
    return arrays.values().stream().mapToLong(pages -> (long) PAGE_BYTES * pages.size()).sum();
  }
}
