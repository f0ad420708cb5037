package dev.spirvana.jit.internal.kernel;

import dev.spirvana.ir.Basic;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;

/** Makes kernels, and keeps the most recently requested ones. */
public final class KernelCompiler {
  private static final int CACHED = 1024;

  private final boolean eager;
  private final int width;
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

  /**
   * Whether a kernel would be possible and better than shared loops, which the JVM vectorises by
   * itself.
   */
  public boolean accepts(KernelSource source) {
    if (width > 1 || !source.hasLanes()) {
      return true;
    }
    return eager && source.nodes().stream().noneMatch(node -> node.is(Basic.QUAD));
  }

  public Compilation request(KernelSource source) {
    byte[] bytecode = KernelWriter.write(source, width);
    Compilation compilation;
    synchronized (cache) {
      compilation = cache.get(ByteBuffer.wrap(bytecode));
      if (compilation != null) {
        return compilation;
      }
      compilation =
          new Compilation(bytecode, source.operands().size(), width > 1 && source.hasLanes());
      if (eager) {
        compilation.finish(Compilation.State.RUNNING);
      }
      cache.put(ByteBuffer.wrap(bytecode), compilation);
      if (cache.size() > CACHED) {
        cache.remove(cache.keySet().iterator().next());
      }
    }
    if (!eager) {
      Warmer.add(compilation);
    }
    return compilation;
  }
}
