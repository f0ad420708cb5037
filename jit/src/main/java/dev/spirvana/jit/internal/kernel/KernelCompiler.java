package dev.spirvana.jit.internal.kernel;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.ir.Node;
import dev.spirvana.ir.Prim;
import dev.spirvana.jit.internal.graph.Item;
import dev.spirvana.jit.internal.graph.Optimizer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Makes kernels, and keeps the most recently requested ones. */
public final class KernelCompiler {
  private static final int CACHED = 1024;
  private static final boolean OLD_JVM = Runtime.version().feature() < 21;
  private static final int ATTEMPTS = OLD_JVM ? 4 : 1;
  private static final int LARGEST_OLD_LOOP = 64;
  private static final AtomicInteger DUMPED = new AtomicInteger();

  private final boolean eager;
  private final int width;
  private final Optimizer.Target target;
  private final PrimitiveKernels primitives = new PrimitiveKernels(this);
  private final StoreKernels stores = new StoreKernels(this);
  private final Map<ByteBuffer, Compilation> cache = new LinkedHashMap<>(16, 0.75f, true);

  /**
   * A compiler for vectors of {@code width} lanes, or for scalar code with a width of 1.
   *
   * @param eager whether kernels run at once, however slow they are until the JVM has compiled them
   */
  public KernelCompiler(boolean eager, int width) {
    this.eager = eager;
    this.width = width;
    this.target = targetOf(width);
  }

  public boolean isEager() {
    return eager;
  }

  public Optimizer.Target target() {
    return target;
  }

  private static Optimizer.Target targetOf(int width) {
    if (width == 1) {
      return new Optimizer.Target(Set.of(), false);
    }
    Set<Prim> lacking = EnumSet.of(Prim.FLOOR, Prim.ROUND_EVEN);
    // Older JVMs box the lanes of a conversion from float to int on most machines. Division needs
    // one.
    lacking.addAll(OLD_JVM ? Set.of(Prim.F2I) : Set.of(Prim.IDIV, Prim.UDIV));
    if (Runtime.version().feature() < 25) {
      lacking.add(Prim.UMIN);
    }
    return new Optimizer.Target(lacking, true);
  }

  /** Skips the forms of a large or divergent loop that older JVMs never compile well. */
  KernelSource firstForm(KernelSource source) {
    Item.Loop loop = source.loop();
    boolean hopeless =
        OLD_JVM
            && width > 1
            && loop != null
            && (source.nodes().size() > LARGEST_OLD_LOOP
                || (!source.storesPhis() && source.varying().test(loop.again())));
    KernelSource plainer = hopeless ? source.plainer() : null;
    return plainer == null ? source : firstForm(plainer);
  }

  public int width() {
    return width;
  }

  public StoreKernels stores() {
    return stores;
  }

  public PrimitiveKernels primitives() {
    return primitives;
  }

  public Compilation request(KernelSource source) {
    // A kernel of one primitive only speeds up the wait for the others.
    return request(
        new Compilation(
            attempt -> KernelWriter.write(source, width, attempt),
            source.loop() == null || source.storesPhis() ? ATTEMPTS : 1,
            source.operands().size(),
            width > 1 && source.hasLanes()),
        source.nodes().size() > 1,
        source::describe);
  }

  public Compilation request(SweepSource source) {
    return request(
        new Compilation(
            attempt -> KernelWriter.write(source, width, attempt),
            ATTEMPTS,
            SweepSource.PARAMETERS,
            width > 1),
        true,
        () -> source.nodes().stream().map(Node::toString).collect(Collectors.joining("\n")));
  }

  private Compilation request(Compilation compilation, boolean urgent, Supplier<String> nodes) {
    ByteBuffer key = ByteBuffer.wrap(compilation.bytecode());
    synchronized (cache) {
      Compilation known = cache.putIfAbsent(key, compilation);
      if (known != null) {
        return known;
      }
      // Scalar code is never much slower than the shared loops, and needs real data to learn its
      // branches.
      if (eager
          || (!compilation.usesVectors() && compilation.state() == Compilation.State.WARMING)) {
        compilation.advanceTo(Compilation.State.RUNNING);
      }
      if (cache.size() > CACHED) {
        cache.remove(cache.keySet().iterator().next());
      }
    }
    dump(nodes, compilation.bytecode());
    if (compilation.state() == Compilation.State.WARMING) {
      Warmer.add(compilation, urgent);
    }
    return compilation;
  }

  /** Writes a new kernel's class and its nodes to the directory that the user named, if any. */
  private static void dump(Supplier<String> nodes, byte[] bytecode) {
    String directory = System.getProperty("spirvana.jit.dump");
    if (directory != null) {
      String name = "kernel-%04d".formatted(DUMPED.getAndIncrement());
      try {
        Path folder = Files.createDirectories(Path.of(directory));
        Files.write(folder.resolve(name + ".class"), bytecode);
        Files.writeString(folder.resolve(name + ".txt"), nodes.get() + "\n");
      } catch (IOException e) {
        throw new InvalidInputException("cannot write kernels to " + directory + ": " + e, e);
      }
    }
  }
}
