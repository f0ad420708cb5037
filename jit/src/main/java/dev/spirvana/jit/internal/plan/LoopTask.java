package dev.spirvana.jit.internal.plan;

import dev.spirvana.batch.Frame;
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

  LoopTask(Item.Loop loop, Allocation allocation, Task[] body) {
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
    for (int i = 0; i < phis.length; i++) {
      if (phis[i] < 0) {
        scalars[~phis[i]] = scalars[~firsts[i]];
      } else {
        System.arraycopy(frame.lanes(firsts[i]), 0, frame.lanes(phis[i]), 0, frame.to());
      }
    }
    while (true) {
      Task.runAll(body, frame, steps);
      if (!frame.any(again)) {
        return;
      }
      steps.add(1, header);
      for (int i = 0; i < phis.length; i++) {
        if (phis[i] < 0) {
          scalars[~phis[i]] = scalars[~nexts[i]];
        } else {
          frame.swap(phis[i], nexts[i]);
        }
      }
    }
  }
}
