package dev.spirvana.debugger;

import dev.spirvana.debugger.internal.replay.Held;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.raster.Probe;
import org.jspecify.annotations.Nullable;

/** Runs a job up to the batch with the chosen invocation, and keeps that batch unrun. */
final class Holder {
  private Holder() {}

  static Held hold(Target target) {
    // Only a whole run tells which of a pixel's fragments is the one that shows.
    Search first =
        new Search(
            target, target.choice().primitive() < 0 ? Search.LAST_WRITTEN : Search.BY_PRIMITIVE);
    first.run();
    Search search = first;
    if (first.held == null && first.count > 0 && target.choice().primitive() < 0) {
      search = new Search(target, first.lastWritten >= 0 ? first.lastWritten : first.count - 1);
      search.run();
    }
    if (search.held == null) {
      Choice choice = target.choice();
      throw new InvalidInputException(
          first.hasDrawn() && choice.kind() != Choice.Kind.VERTEX
              ? "no fragment "
                  + (choice.primitive() < 0 ? "" : "of primitive " + choice.primitive() + " ")
                  + "is shaded at "
                  + choice
                  + "; 'spirvana explain' says why"
              : "the job does not run " + choice);
    }
    return search.held;
  }

  private static final class Search extends Interception {
    static final int LAST_WRITTEN = -1;
    static final int BY_PRIMITIVE = -2;

    private final long wantedPrimitive;

    /** Which of the batches with the invocation to keep, or how to tell. */
    private final int wanted;

    @Nullable Held held;
    int count;
    int lastWritten = -1;

    Search(dev.spirvana.debugger.Target target, int wanted) {
      super(target);
      this.wanted = wanted;
      this.wantedPrimitive = target.choice().primitive();
    }

    @Override
    boolean chosen(Held batch, long primitive) {
      if (primitive < 0
          || count == wanted
          || (wanted == BY_PRIMITIVE && primitive == wantedPrimitive)) {
        held = batch;
        throw halt();
      }
      count++;
      return false;
    }

    @Override
    public void record(Probe.Event event) {
      if (event.outcome() == Probe.Outcome.WRITTEN) {
        lastWritten = count - 1;
      }
    }
  }
}
