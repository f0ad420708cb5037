package dev.spirvana.device;

import dev.spirvana.program.Engine;
import java.util.Optional;
import java.util.ServiceLoader;

/**
 * A service that supplies the engine of shaders whose options name none. This is how {@code
 * spirvana-junit} makes checked execution the default in tests.
 */
public abstract class DefaultEngine {
  private static final class Installed {
    static final Optional<DefaultEngine> SERVICE =
        ServiceLoader.load(DefaultEngine.class).findFirst();
  }

  /** The engine for a shader that this thread loads now: the same object each time, or none. */
  protected abstract Optional<Engine> engine();

  /** What the installed service gives, if there is one. */
  public static Optional<Engine> supplied() {
    return Installed.SERVICE.flatMap(DefaultEngine::engine);
  }
}
