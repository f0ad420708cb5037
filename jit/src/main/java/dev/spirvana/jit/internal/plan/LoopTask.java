package dev.spirvana.jit.internal.plan;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Frame;
import dev.spirvana.batch.Runs;
import dev.spirvana.jit.internal.graph.Item;
import dev.spirvana.model.Block;
import dev.spirvana.program.StepCounter;

/** Runs a loop for a whole batch at a time. */
final class LoopTask implements Task {
  private final Block header;
  private final int[] phis;
  private final int[] firsts;
  private final int[] nexts;
  private final int again;
  private final Task[] body;
  private final boolean narrows;

  /** Only a loop that holds no other {@code narrows}: see {@link #narrow}. */
  LoopTask(Item.Loop loop, Allocation allocation, Task[] body, boolean narrows) {
    this.narrows = narrows;
    this.header = loop.header();
    this.phis =
        loop.carried().stream().mapToInt(carried -> allocation.operand(carried.phi())).toArray();
    this.firsts =
        loop.carried().stream()
            .mapToInt(carried -> allocation.operand(carried.phi().input(0)))
            .toArray();
    this.nexts =
        loop.carried().stream().mapToInt(carried -> allocation.operand(carried.next())).toArray();
    this.again = allocation.operand(loop.again());
    this.body = body;
  }

  @Override
  public void run(Frame frame, StepCounter steps) {
    int[] scalars = frame.scalars();
    int from = frame.from();
    int to = frame.to();
    for (int i = 0; i < phis.length; i++) {
      if (phis[i] < 0) {
        scalars[~phis[i]] = scalars[~firsts[i]];
      } else {
        System.arraycopy(frame.lanes(firsts[i]), from, frame.lanes(phis[i]), from, to - from);
      }
    }
    while (true) {
      Task.runAll(body, frame, steps);
      if (!frame.any(again)) {
        frame.confine(from, to);
        return;
      }
      steps.add(1, header);
      if (narrows && again >= 0) {
        narrow(frame);
      }
      for (int i = 0; i < phis.length; i++) {
        if (phis[i] < 0) {
          scalars[~phis[i]] = scalars[~nexts[i]];
        } else {
          frame.swap(phis[i], nexts[i]);
        }
      }
    }
  }

  /** Leaves out the subgroups at either end in which no lane goes on. */
  private void narrow(Frame frame) {
    int from = frame.from();
    int to = frame.to();
    while (retire(frame, from)) {
      from += Batch.SUBGROUP;
    }
    while (retire(frame, to - Batch.SUBGROUP)) {
      to -= Batch.SUBGROUP;
    }
    frame.confine(from, to);
  }

  /** If a subgroup has ended, puts its results in both of the arrays that each phi alternates. */
  private boolean retire(Frame frame, int first) {
    if (Runs.any(frame.lanes(again), first, first + Batch.SUBGROUP)) {
      return false;
    }
    for (int i = 0; i < phis.length; i++) {
      if (phis[i] >= 0) {
        System.arraycopy(frame.lanes(nexts[i]), first, frame.lanes(phis[i]), first, Batch.SUBGROUP);
      }
    }
    return true;
  }
}
