package dev.spirvana.jit.internal.kernel;

import com.sun.management.ThreadMXBean;
import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Frame;
import dev.spirvana.batch.Region;
import dev.spirvana.jit.internal.Failures;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/**
 * Runs new kernels on made-up data until C2 has compiled them. Until then a kernel boxes every
 * vector and is hundreds of times slower, so one that has stopped allocating is ready. It pauses
 * for a kernel that no program asks for any more.
 */
final class Warmer {
  /**
   * Calls with no lanes, which cost nothing. After the first so many the JVM profiles a kernel, and
   * after all it asks C2 for it. Each other call makes the JVM compile more of the Vector API.
   */
  private static final int CALLS_TO_PROFILE = 800;

  private static final int CALLS_TO_COMPILE = 5_500;
  private static final int CALLS_PER_POLL = 400;

  /** So many calls take both sides of every branch, and so many take them as often as is usual. */
  private static final int ALL_PATHS = 4;

  private static final int USUAL_PATHS = 32;

  /** One call in so many fails its tests of masks. */
  private static final int MASK_PERIOD = 8;

  private static final int AT_ONCE = 8;
  private static final long PAUSE_NANOS = 10_000_000;
  private static final int LOOP_ITERATIONS = 3;

  // Weak, so that kernels which come faster than C2 takes them do not pile up once nobody has them.
  private static final Queue<WeakReference<Patient>> WAITING = new ArrayDeque<>();
  private static final Queue<WeakReference<Patient>> URGENT = new ArrayDeque<>();
  private static boolean working;

  private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private final Frame frame = new Frame(new Batch(Kernel.WARMING_TRIPS * Batch.SUBGROUP));

  private Warmer() {
    Region memory = Region.local(new int[1 << 12]);
    Region[] descriptors = new Region[1 << 12];
    Arrays.fill(descriptors, memory);
    IntStream.range(0, Batch.FIRST_DESCRIPTOR)
        .forEach(number -> frame.batch().setRegion(number, memory));
    frame.batch().setResources(descriptors, descriptors);
    IntStream.range(0, SweepSource.REGIONS)
        .forEach(register -> frame.setRegister(register, memory.words().clone()));
  }

  /** The thread ends when it has nothing to do, and never keeps a JVM alive. */
  static void add(Patient patient) {
    synchronized (WAITING) {
      if (patient.admitted) {
        return;
      }
      patient.admitted = true;
      Queue<WeakReference<Patient>> queue = patient.urgent ? URGENT : WAITING;
      queue.removeIf(waiting -> waiting.refersTo(null));
      queue.add(new WeakReference<>(patient));
      if (!working) {
        working = true;
        Thread thread = new Thread(() -> new Warmer().run(), "spirvana-warm-up");
        thread.setDaemon(true);
        thread.start();
      }
    }
  }

  private void run() {
    List<Patient> patients = new ArrayList<>();
    while (admit(patients)) {
      if (patients.removeIf(this::treat)) {
        Backlog.advance();
      }
      LockSupport.parkNanos(PAUSE_NANOS);
    }
  }

  private static boolean admit(List<Patient> patients) {
    patients.removeIf(Warmer::dismissIfStale);
    synchronized (WAITING) {
      while (patients.size() < AT_ONCE && !(URGENT.isEmpty() && WAITING.isEmpty())) {
        Patient next = (URGENT.isEmpty() ? WAITING : URGENT).remove().get();
        if (next != null && !dismissIfStale(next)) {
          patients.add(next);
          if (next.coldBytes == 0) {
            Backlog.advance();
          }
        }
      }
      working = !patients.isEmpty();
      return working;
    }
  }

  /** C2 drops a method from its queue once nobody calls it. */
  private static boolean dismissIfStale(Patient patient) {
    boolean stale = patient.isStale();
    patient.admitted = !stale;
    return stale;
  }

  /** Gives a kernel one turn, and says whether it is finished with. */
  private boolean treat(Patient patient) {
    Compilation compilation = patient.compilation;
    try {
      Kernel kernel = compilation.define();
      int[] operands = new int[compilation.operands()];
      if (patient.coldBytes == 0) {
        exercise(kernel, operands, ALL_PATHS);
        callEmpty(kernel, operands, CALLS_TO_PROFILE);
        exercise(kernel, operands, USUAL_PATHS);
        patient.coldBytes = 1 + exercise(kernel, operands, 1);
        callEmpty(kernel, operands, CALLS_TO_COMPILE);
      }
      long bytes = exercise(kernel, operands, 1);
      callEmpty(kernel, operands, CALLS_PER_POLL);
      compilation.advanceTo(
          patient.judge(bytes == 0 ? exercise(kernel, operands, USUAL_PATHS) : bytes));
    } catch (RuntimeException | LinkageError e) {
      compilation.advanceTo(Compilation.State.ABANDONED);
      Failures.report("a kernel failed while warming up", e);
    }
    return compilation.state() != Compilation.State.WARMING;
  }

  private void callEmpty(Kernel kernel, int[] operands, int calls) {
    for (int i = 0; i < calls; i++) {
      kernel.run(frame, operands, 0);
    }
  }

  /** Calls a kernel on some lanes, and gives the bytes that a call allocates. */
  private long exercise(Kernel kernel, int[] operands, int calls) {
    long before = threads.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < calls; i++) {
      Arrays.fill(frame.lanes(0), 0, frame.batch().capacity(), 0);
      frame.scalars()[0] = 0;
      // The first calls go through every pair of outcomes.
      boolean masksFail = i < ALL_PATHS ? i % 2 == 1 : i % MASK_PERIOD == 1;
      boolean indicesFail = i < ALL_PATHS && i / 2 == 1;
      kernel.run(
          frame,
          operands,
          LOOP_ITERATIONS,
          masksFail ? Kernel.FAIL : Kernel.PASS,
          indicesFail ? Kernel.FAIL : Kernel.PASS);
    }
    long allocated = threads.getCurrentThreadAllocatedBytes() - before;
    return before < 0 ? Long.MAX_VALUE : (allocated + calls - 1) / calls;
  }
}
