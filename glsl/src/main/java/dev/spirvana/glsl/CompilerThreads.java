package dev.spirvana.glsl;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.error.ShaderFaultException;
import dev.spirvana.error.UnsupportedFeatureException;
import dev.spirvana.source.Source;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** Runs compilations on daemon threads whose stacks hold the deepest source that is allowed. */
final class CompilerThreads {
  /** Address space only: a page is committed when it is first touched. */
  private static final long STACK_BYTES = 512L << 20;

  private static final int SECONDS = Integer.getInteger("spirvana.limit.compileSeconds", 60);

  private static final ExecutorService THREADS =
      Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(null, task, "spirvana-compiler", STACK_BYTES);
        thread.setDaemon(true);
        return thread;
      });

  private CompilerThreads() {}

  static <T> T run(Source source, Supplier<T> compilation) {
    try {
      return THREADS.submit(compilation::get).get(SECONDS, TimeUnit.SECONDS);
    } catch (TimeoutException e) {
      // Native code cannot be stopped, so its thread is left to finish.
      throw new InvalidInputException(
          source.name()
              + ": not compiled after "
              + SECONDS
              + " seconds. Simplify the source, or raise -Dspirvana.limit.compileSeconds",
          e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ShaderFaultException(
          ShaderFaultException.Kind.CANCELLED, source.name() + ": interrupted while compiling");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof RuntimeException failure) {
        // The caller's frames are the ones that say which test or call went wrong.
        if (failure instanceof InvalidInputException) {
          failure.setStackTrace(e.getStackTrace());
        }
        throw failure;
      }
      if (e.getCause() instanceof LinkageError missing) {
        throw new UnsupportedFeatureException(
            source.name()
                + ": the native shader compiler does not load here ("
                + missing
                + "). Compile the shader to SPIR-V and load that");
      }
      throw new IllegalStateException(e);
    }
  }
}
