package dev.spirvana.debugger.internal.replay;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Frame;
import dev.spirvana.batch.Routine;
import dev.spirvana.debugger.info.DebugInfo;
import dev.spirvana.error.ShaderFaultException;
import dev.spirvana.interpreter.Action;
import dev.spirvana.interpreter.Machine;
import dev.spirvana.ir.Atomic;
import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Message;
import dev.spirvana.ir.Node;
import dev.spirvana.spirv.Instruction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A batch's run as a line of moments, to any of which it can move. Time counts the instructions
 * that the batch has run, in whichever lanes. Runs repeat exactly, so going back is returning to a
 * checkpoint and running on from there.
 */
public final class Timeline {
  private static final int MIN_INTERVAL = 512;

  /** So many bytes are saved in about the time that an instruction takes. */
  private static final int BYTES_PER_INSTRUCTION = 256;

  private final Held held;
  private final Machine machine;
  private final Storage storage;
  private final Cursor cursor;
  private final Checkpoints checkpoints = new Checkpoints();
  private final List<Machine.Observer> observers = new ArrayList<>();

  /** What the start of the harness wrote, as an early depth test does. */
  private final UndoLog prologue = new UndoLog();

  private Consumer<String> messages = line -> {};
  private long time;
  private long printedUntil;
  private long interval;
  private long executed;
  private boolean ended;

  public Timeline(Held held, DebugInfo info) {
    this.held = held;
    this.machine = new Machine(held.program(), held.batch(), true);
    this.storage = new Storage(machine, held.lane());
    this.cursor = new Cursor(machine, info, storage);
    machine.observe(new Recorder());
    restart();
  }

  public Machine machine() {
    return machine;
  }

  public Storage storage() {
    return storage;
  }

  public Cursor cursor() {
    return cursor;
  }

  public long time() {
    return time;
  }

  /** How many instructions have been run in all, counting each replay. */
  public long executed() {
    return executed;
  }

  /** Whether every lane has finished, and the outputs have been stored. */
  public boolean hasEnded() {
    return ended;
  }

  /** Sends the lane's lines of {@code debugPrintf} on, the first time that each is reached. */
  public void onMessage(Consumer<String> receiver) {
    messages = receiver;
  }

  /** Those who see each instruction that runs, in replays too. The caller may change the list. */
  public List<Machine.Observer> observers() {
    return observers;
  }

  /** Moves on by one instruction of the batch. After a fault, it stays before the instruction. */
  public void advance() {
    try {
      if (machine.running()) {
        machine.step();
      } else {
        machine.finish();
        ended = true;
      }
    } catch (ShaderFaultException fault) {
      if (fault.kind() != ShaderFaultException.Kind.CANCELLED) {
        long now = time;
        rewind(now);
        seek(now);
      }
      throw fault;
    }
    executed++;
    printedUntil = Math.max(printedUntil, ++time);
    cursor.arrive();
    if (!ended && time - checkpoints.latestTime() >= interval) {
      checkpoint();
    }
  }

  /** Moves to a time, or to the end if that comes sooner. */
  public void seek(long target) {
    if (target < time) {
      rewind(target);
    }
    while (time < target && !ended) {
      advance();
    }
  }

  /** Moves to the latest checkpoint at or before a time. */
  public void rewind(long target) {
    time = checkpoints.restore(target);
    ended = false;
  }

  /** Follows another lane, whose own past has to be run through again. */
  public void follow(int lane) {
    if (lane != storage.lane()) {
      long now = time;
      storage.follow(lane);
      restart();
      seek(now);
    }
  }

  /** Shows observers one whole run, from the start of the harness on, and stays at its end. */
  public void survey(Machine.Observer... surveyors) {
    survey(Long.MAX_VALUE, surveyors);
  }

  /** Shows observers a run from the start of the harness up to a time, and stays there. */
  public void survey(long until, Machine.Observer... surveyors) {
    long printed = printedUntil;
    printedUntil = Long.MAX_VALUE;
    observers.addAll(List.of(surveyors));
    try {
      restart();
      seek(until);
    } finally {
      observers.removeAll(List.of(surveyors));
      printedUntil = printed;
    }
  }

  private void restart() {
    if (!checkpoints.isEmpty()) {
      rewind(0);
      checkpoints.clear();
      prologue.undo();
    }
    machine.start(held.lanes());
    cursor.restart();
    checkpoint();
  }

  private void checkpoint() {
    Runnable restoreMachine = machine.save();
    Runnable restoreCursor = cursor.save();
    Batch batch = held.batch();
    long bytes =
        batch.region(Batch.PRIVATE).bytes()
            + batch.region(Batch.WORKGROUP).bytes()
            + 4L
                * batch.capacity()
                * Arrays.stream(machine.frame().registers()).filter(Objects::nonNull).count();
    interval = Math.max(MIN_INTERVAL, bytes / BYTES_PER_INSTRUCTION);
    checkpoints.add(
        time,
        () -> {
          restoreMachine.run();
          restoreCursor.run();
        },
        bytes);
  }

  private final class Recorder implements Machine.Observer {
    @Override
    public void starting() {
      observers.forEach(Machine.Observer::starting);
    }

    @Override
    public void computed(@Nullable Instruction instruction, Action action) {
      for (Machine.Observer observer : observers) {
        observer.computed(instruction, action);
      }
    }

    @Override
    public void beforeEffect(Routine routine, Node node) {
      Frame frame = machine.frame();
      if (node.is(Basic.STORE) || node.op() instanceof Atomic) {
        (checkpoints.isEmpty() ? prologue : checkpoints.log()).before(frame, routine, node);
      } else if (node.op() instanceof Message message
          && time >= printedUntil
          && cursor.isActive()) {
        int[] words =
            node.inputs().stream()
                .mapToInt(in -> frame.get(routine.operand(in), storage.lane()))
                .toArray();
        if (words[0] != 0) {
          messages.accept(message.text(Arrays.copyOfRange(words, 1, words.length)));
        }
      }
    }
  }
}
