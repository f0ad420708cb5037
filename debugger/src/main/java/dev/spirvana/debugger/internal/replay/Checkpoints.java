package dev.spirvana.debugger.internal.replay;

import java.util.ArrayList;
import java.util.List;

/**
 * The moments that a run can return to, in bounded memory. They lie densely just before the present
 * and ever more thinly before that, so going back costs in proportion to the distance.
 */
final class Checkpoints {
  private static final long MAX_BYTES = 48 << 20;
  private static final int MAX_COUNT = 256;

  /** The log covers the time from this checkpoint to the next. */
  private record Checkpoint(long time, Runnable restore, long bytes, UndoLog log) {}

  private final List<Checkpoint> kept = new ArrayList<>();

  void add(long time, Runnable restore, long bytes) {
    kept.add(new Checkpoint(time, restore, bytes, new UndoLog()));
    while (kept.size() > 2 && (kept.size() > MAX_COUNT || bytes() > MAX_BYTES)) {
      dropLeastUseful(time);
    }
  }

  boolean isEmpty() {
    return kept.isEmpty();
  }

  void clear() {
    kept.clear();
  }

  private long bytes() {
    return kept.stream()
        .mapToLong(checkpoint -> checkpoint.bytes() + checkpoint.log().bytes())
        .sum();
  }

  /** Drops the one that leaves the smallest gap for its age, but never the first or the last. */
  private void dropLeastUseful(long now) {
    int least = 1;
    for (int i = 2; i < kept.size() - 1; i++) {
      least = relativeGap(i, now) < relativeGap(least, now) ? i : least;
    }
    kept.get(least - 1).log().absorb(kept.remove(least).log());
  }

  private double relativeGap(int index, long now) {
    return (double) (kept.get(index + 1).time() - kept.get(index - 1).time())
        / (now - kept.get(index).time());
  }

  private Checkpoint last() {
    return kept.getLast();
  }

  long latestTime() {
    return last().time();
  }

  /** Where the present writes are logged. */
  UndoLog log() {
    return last().log();
  }

  /** Returns to the latest checkpoint at or before a time, and gives that checkpoint's time. */
  long restore(long time) {
    while (last().time() > time) {
      kept.removeLast().log().undo();
    }
    last().log().undo();
    last().restore().run();
    return last().time();
  }
}
