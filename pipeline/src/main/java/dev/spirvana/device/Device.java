package dev.spirvana.device;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.program.Engine;
import dev.spirvana.program.Program;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** Runs programs on one engine and a number of threads. Threads may share a device. */
public final class Device {
  private static final int CACHED_PROGRAMS = 128;

  /**
   * Of all kept programs together. Each costs some hundreds of bytes, so this is a part of the
   * heap.
   */
  private static final long CACHED_INSTRUCTIONS = Runtime.getRuntime().maxMemory() / 4096;

  /** However large they are, the programs of one draw must not push each other out. */
  private static final int STAGES = 6;

  private static final int CORES = Runtime.getRuntime().availableProcessors();

  private final Engine engine;
  private final int threads;
  private final Executor executor;
  private final Map<Program, Prepared> programs = new LinkedHashMap<>(16, 0.75f, true);
  private long instructions;

  public Device(Engine engine, int threads) {
    this(engine, threads, task -> Workers.execute(task));
  }

  /**
   * The calling thread always works too; {@code executor} supplies the other {@code threads - 1}.
   */
  public Device(Engine engine, int threads, Executor executor) {
    if (threads < 1) {
      throw new InvalidInputException("the number of threads must be at least 1, not " + threads);
    }
    this.engine = engine;
    this.threads = threads;
    this.executor = executor;
  }

  /**
   * For each program that it keeps: the tier that runs it, why, and its kernels. For people to
   * read.
   */
  public String explain() {
    StringJoiner text = new StringJoiner("\n");
    synchronized (programs) {
      programs.forEach((program, prepared) ->
          text.add(
              program.entry().module().name()
                  + " ("
                  + program.entry().stage().label()
                  + "): "
                  + prepared.executable().explain().strip()));
    }
    return text.toString();
  }

  public Engine engine() {
    return engine;
  }

  public int threads() {
    return threads;
  }

  /**
   * The program, ready to run. The most recently used ones are kept, with what the engine has
   * learnt.
   */
  public Prepared prepare(Program program) {
    synchronized (programs) {
      Prepared prepared = programs.get(program);
      if (prepared == null) {
        prepared = new Prepared(engine.prepare(program), program.harness().lanes());
        programs.put(program, prepared);
        instructions += size(program);
        while (programs.size() > CACHED_PROGRAMS
            || (instructions > CACHED_INSTRUCTIONS && programs.size() > STAGES)) {
          Program eldest = programs.keySet().iterator().next();
          programs.remove(eldest);
          instructions -= size(eldest);
        }
      }
      return prepared;
    }
  }

  private static long size(Program program) {
    return Math.max(
        program.entry().inlinedSize(), program.entry().module().binary().instructions().size());
  }

  /**
   * Runs {@code worker} on up to {@link #threads} threads, which draw the numbers below {@code
   * count} from one {@link Tasks}, and waits for them. The first failure stops the rest and is
   * thrown. A job that would take every core leaves one for as long as the {@linkplain
   * Engine#needsCore engine needs it}.
   */
  public void parallel(long count, Consumer<Tasks> worker) {
    int used = (int) Math.min(threads, count);
    new Tasks(count, worker, executor, used >= CORES ? engine::needsCore : () -> false)
        .run(used - 1);
  }
}
