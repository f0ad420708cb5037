package dev.spirvana.device;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spirvana.program.Engine;
import dev.spirvana.program.Executable;
import dev.spirvana.program.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class DeviceTest {
  private static final int THREADS = Runtime.getRuntime().availableProcessors() + 1;

  private final List<Runnable> helpers = new ArrayList<>();
  private final List<Long> done = new ArrayList<>();

  private record Compiling(BooleanSupplier busy) implements Engine {
    @Override
    public Executable prepare(Program program) {
      throw new AssertionError("no job here has a program");
    }

    @Override
    public boolean needsCore() {
      return busy.getAsBoolean();
    }
  }

  @Test
  void oneHelperStaysAwayUntilTheCompilerIsDone() {
    List<Integer> asked = new ArrayList<>();
    new Device(new Compiling(() -> done.size() < 2), THREADS, helpers::add)
        .parallel(
            THREADS + 4,
            tasks -> {
              for (long task = tasks.next(); task >= 0; task = tasks.next()) {
                asked.add(helpers.size());
                done.add(task);
              }
            });

    assertThat(asked).startsWith(THREADS - 2, THREADS - 2, THREADS - 1).endsWith(THREADS - 1);
    assertThat(done).isEqualTo(LongStream.range(0, THREADS + 4).boxed().toList());
  }

  @Test
  void aHelperLeavesItsTasksToOthersWhenTheCompilerStarts() {
    Thread caller = Thread.currentThread();
    List<Long> helped = new ArrayList<>();
    new Device(new Compiling(() -> helped.size() >= 2), THREADS, helpers::add)
        .parallel(
            THREADS + 4,
            tasks -> {
              boolean helps = !Thread.currentThread().equals(caller);
              if (!helps) {
                CompletableFuture.runAsync(helpers.getFirst(), task -> new Thread(task).start())
                    .join();
              }
              for (long task = tasks.next(); task >= 0; task = tasks.next()) {
                (helps ? helped : done).add(task);
              }
            });

    assertThat(helped).containsExactly(0L, 1L);
    assertThat(done).isEqualTo(LongStream.range(2, THREADS + 4).boxed().toList());
  }
}
