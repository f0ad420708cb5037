package dev.spirvana.jit.internal.plan;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Frame;
import dev.spirvana.batch.Region;
import dev.spirvana.jit.internal.graph.Graph;
import dev.spirvana.jit.internal.kernel.Compilation;
import dev.spirvana.program.Program;
import dev.spirvana.program.Runner;
import dev.spirvana.program.StepCounter;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** A compiled program. Threads may share it, each with a runner of its own. */
public final class Plan {
  private final Program program;
  private final int privateRows;
  private final int workgroupBytes;
  private final Allocation allocation;
  private final Task[] tasks;
  private final List<KernelTask> kernels;

  Plan(
      Program program, Graph graph, Allocation allocation, Task[] tasks, List<KernelTask> kernels) {
    this.program = program;
    this.privateRows = graph.privateRows();
    this.workgroupBytes = graph.workgroupBytes();
    this.allocation = allocation;
    this.tasks = tasks;
    this.kernels = kernels;
  }

  public Runner newRunner(Batch batch) {
    Frame frame = allocation.newFrame(batch);
    StepCounter steps = new StepCounter(program.entry().module());
    Region privateMemory = Region.local(new int[privateRows * batch.capacity()]);
    Region workgroupMemory =
        Region.local(new int[workgroupBytes / 4 * program.harness().workgroups()]);
    return lanes -> {
      // Another plan of the program may take turns on this batch.
      batch.setRegion(Batch.PRIVATE, privateMemory);
      batch.setRegion(Batch.WORKGROUP, workgroupMemory);
      Arrays.fill(workgroupMemory.words(), 0);
      steps.reset(0);
      frame.confine(0, lanes);
      Task.runAll(tasks, frame, steps);
    };
  }

  /** The kernels that have become hot, in the program's order. */
  public List<Compilation> compilations() {
    return kernels.stream()
        .map(task -> task.slot().compilation())
        .filter(Objects::nonNull)
        .toList();
  }

  /** Each kernel's nodes and state, for people to read. */
  public String describe() {
    StringBuilder text = new StringBuilder();
    for (KernelTask task : kernels) {
      Compilation compilation = task.slot().compilation();
      text.append("kernel ")
          .append(kernels.indexOf(task))
          .append(": ")
          .append(compilation == null ? "not hot" : compilation.state())
          .append('\n');
      text.append(task.slot().source().describe().indent(2));
    }
    return text.toString();
  }
}
