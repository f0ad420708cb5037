package dev.spirvana.debugger;

import dev.spirvana.batch.Batch;
import dev.spirvana.check.Lanes;
import dev.spirvana.debugger.internal.replay.Storage;
import dev.spirvana.debugger.internal.replay.Timeline;
import dev.spirvana.interpreter.Machine;
import dev.spirvana.program.Program;
import dev.spirvana.source.Stage;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * An invocation that runs in step with the chosen one.
 *
 * @param number its place in the batch
 * @param description such as {@code pixel 3,4 (helper)}
 */
public record Lane(int number, String description) {
  /**
   * The quad of a fragment that has one, the workgroup of a compute invocation, or the subgroup.
   */
  static List<Lane> around(Timeline timeline) {
    Machine machine = timeline.machine();
    Storage storage = timeline.storage();
    Program program = machine.program();
    Stage stage = program.entry().stage();
    boolean quad =
        stage == Stage.FRAGMENT
            && program.entry().operations().stream()
                .noneMatch(op -> op.name().startsWith("GroupNonUniform"))
            && (program.signature().needsQuads()
                || machine.frame().batch().capacity() == Batch.SUBGROUP);
    int size = quad ? 4 : Batch.SUBGROUP;
    IntFunction<List<Integer>> ids =
        Lanes.evaluator(
            machine.frame().batch(), builder -> program.harness().identity(builder, stage));
    return IntStream.range(0, machine.frame().batch().capacity())
        .filter(lane ->
            stage == Stage.COMPUTE
                ? storage.workgroup(lane) == storage.workgroup(storage.lane())
                : lane / size == storage.lane() / size)
        .filter(lane -> machine.isStarted(lane) || lane == storage.lane())
        .mapToObj(lane ->
            new Lane(
                lane,
                describe(stage, ids.apply(lane), lane)
                    + (machine.isHelper(lane) ? " (helper)" : "")))
        .toList();
  }

  private static String describe(Stage stage, List<Integer> id, int lane) {
    return id.isEmpty()
        ? stage.label() + " invocation " + lane
        : Choice.kindOf(stage).name().toLowerCase(Locale.ROOT)
            + " "
            + id.stream().map(String::valueOf).collect(Collectors.joining(","));
  }
}
