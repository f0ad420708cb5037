package dev.spirvana.jit.internal.kernel;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.ir.Node;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Makes kernels, and keeps the most recently requested ones. */
public final class KernelCompiler {
  private static final int CACHED = 1024;
  private static final AtomicInteger DUMPED = new AtomicInteger();

  private final boolean eager;
  private final int width;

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
  }

  public boolean isEager() {
    return eager;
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
    return request(
        new Compilation(
            KernelWriter.write(source, width),
            source.operands().size(),
            width > 1 && source.hasLanes(),
            source.nodes().size() > 1),
        source::describe);
  }

  public Compilation request(SweepSource source) {
    return request(
        new Compilation(KernelWriter.write(source, width), SweepSource.PARAMETERS, width > 1, true),
        () -> source.nodes().stream().map(Node::toString).collect(Collectors.joining("\n")));
  }

  private Compilation request(Compilation compilation, Supplier<String> nodes) {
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
