package dev.spirvana.conformance.internal.run;

import dev.spirvana.conformance.Timing;
import dev.spirvana.conformance.UnmetExpectationException;
import dev.spirvana.conformance.internal.script.BufferSpec;
import dev.spirvana.conformance.internal.script.ClearValues;
import dev.spirvana.conformance.internal.script.Command;
import dev.spirvana.conformance.internal.script.ParsedScript;
import dev.spirvana.conformance.internal.script.PipelineSpec;
import dev.spirvana.device.Device;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.error.ShaderFaultException;
import dev.spirvana.model.Limits;
import dev.spirvana.raster.Probe;
import dev.spirvana.resource.Buffer;
import dev.spirvana.resource.Image;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The state of one run of a script, and what each of its commands does to that. */
public final class Session {
  private final ParsedScript script;
  private final Device device;
  private final Memory memory = new Memory();
  private final Expectations expectations = new Expectations(memory);
  private final Jobs jobs;
  private final IdentityHashMap<Command, Runnable> prepared = new IdentityHashMap<>();
  private final Map<PipelineSpec, ClearValues> clearValues = new HashMap<>();
  private long[] timedNanos = new long[1024];
  private int timedRuns;
  private long buildNanos;
  private @Nullable Job lastTimed;

  /** Compiles the script's shaders. */
  public Session(ParsedScript script, Device device, Limits limits, Consumer<String> messages) {
    this.script = script;
    this.device = device;
    this.jobs = new Jobs(script, new Shaders(script, limits), memory, messages);
  }

  /** Carries out a command that is not a repeat, perhaps on another device than the session's. */
  public void execute(Command command, Device on, @Nullable Probe probe) {
    try {
      if (Thread.currentThread().isInterrupted()) {
        throw ShaderFaultException.cancelled();
      }
      Runnable step =
          on.equals(device) && probe == null ? prepared.get(command) : prepare(command, on, probe);
      if (step == null) {
        step = prepare(command, device, null);
        prepared.put(command, step);
      }
      step.run();
    } catch (InvalidInputException e) {
      throw e.at(script.place(command.line()));
    } catch (ShaderFaultException e) {
      throw new ShaderFaultException(
          e.kind(), script.place(command.line()) + ": " + e.getMessage());
    }
  }

  /**
   * What carries out some runs as one submission, as a driver does a command buffer. Draws that
   * follow each other with one pipeline are a single call.
   */
  public Runnable submission(List<Command.Run> runs) {
    List<Job> calls = new ArrayList<>();
    for (int from = 0, to = 1; from < runs.size(); from = to++) {
      if (runs.get(from) instanceof Command.Draw first) {
        List<Command.Draw> draws = new ArrayList<>(List.of(first));
        while (to < runs.size()
            && runs.get(to) instanceof Command.Draw next
            && next.sharesPipelineWith(first)) {
          draws.add(next);
          to++;
        }
        calls.add(jobs.draw(draws, device, null));
      } else {
        calls.add(jobs.build(runs.get(from), device, null));
      }
    }
    return () -> calls.forEach(job -> run(job, true));
  }

  /** Drops every pipeline, so that each is built from SPIR-V again. The buffers stay. */
  public void unload() {
    prepared.clear();
    jobs.shaders().unload();
  }

  /** Loads the shaders that no command has run, which must be valid too. */
  public void checkPipelines() {
    for (PipelineSpec pipeline : script.pipelines()) {
      try {
        pipeline.shaders.values().forEach(jobs.shaders()::load);
      } catch (InvalidInputException e) {
        throw e.at(script.place(pipeline.line));
      }
    }
  }

  private Runnable prepare(Command command, Device on, @Nullable Probe probe) {
    return switch (command) {
      case Command.Run run -> {
        Job job = jobs.build(run, on, probe);
        yield () -> run(job, run.timed());
      }
      case Command.Clear clear -> {
        Consumer<ClearValues> clearer = jobs.clear(clear.pipeline(), on);
        yield () -> clearer.accept(clearValues(clear.pipeline()));
      }
      case Command.SetClear set ->
          () -> clearValues.put(set.pipeline(), set.change().apply(clearValues(set.pipeline())));
      case Command.Copy copy ->
          () ->
              copy(
                  memory.of(copy.from()).buffer(false).words(),
                  memory.of(copy.to()).buffer(true).words());
      case Command.Write write ->
          () -> write.values().writeTo(memory.of(write.buffer()).buffer(true), write.offset());
      case Command.ExpectValues values -> () -> require(command, expectations.check(values));
      case Command.ExpectPixels pixels -> () -> require(command, expectations.check(pixels));
      case Command.ExpectAlike alike -> () -> require(command, expectations.check(alike));
      case Command.Repeat _ -> throw new IllegalArgumentException("a REPEAT is no single step");
    };
  }

  private ClearValues clearValues(PipelineSpec pipeline) {
    return clearValues.getOrDefault(pipeline, ClearValues.DEFAULTS);
  }

  private static void copy(int[] from, int[] to) {
    System.arraycopy(from, 0, to, 0, Math.min(from.length, to.length));
  }

  private void require(Command command, Optional<String> complaint) {
    if (complaint.isPresent()) {
      throw new UnmetExpectationException(script.place(command.line()) + ": " + complaint.get());
    }
  }

  private void run(Job job, boolean timed) {
    job.uses().acquire();
    long start = System.nanoTime();
    job.work().run();
    long nanos = System.nanoTime() - start;
    if (timed) {
      if (timedRuns == timedNanos.length) {
        timedNanos = Arrays.copyOf(timedNanos, 2 * timedRuns);
      }
      buildNanos = timedRuns == 0 ? job.buildNanos() : buildNanos;
      timedNanos[timedRuns++] = nanos;
      lastTimed = job;
    }
  }

  /** The times of the timed runs so far, if there were any. */
  public Optional<Timing> timing() {
    if (lastTimed == null) {
      return Optional.empty();
    }
    long[] later = Arrays.stream(timedNanos, timedRuns / 2, timedRuns).sorted().toArray();
    double median = (later[(later.length - 1) / 2] + later[later.length / 2]) / 2.0;
    return Optional.of(
        new Timing(
            timedRuns, (buildNanos + timedNanos[0]) / 1e6, median / 1e6, lastTimed.tier().get()));
  }

  public Buffer buffer(BufferSpec spec) {
    return memory.of(spec).buffer(false);
  }

  public Image image(BufferSpec spec) {
    return memory.of(spec).image(false);
  }
}
