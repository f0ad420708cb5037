package dev.spirvana.check;

import dev.spirvana.spirv.Instruction;
import org.jspecify.annotations.Nullable;

/** The places where a suspect value starts to matter. */
public enum Sink {
  OUTPUT,
  RESOURCE,
  ADDRESS,
  BRANCH;

  /** Hears of suspect values that reach a sink, except in helper lanes. */
  @FunctionalInterface
  public interface Listener {
    /** The instruction is null when the harness takes the outputs, after the shader has ended. */
    void reached(Sink sink, @Nullable Instruction in, int lane, Origin origin);
  }
}
