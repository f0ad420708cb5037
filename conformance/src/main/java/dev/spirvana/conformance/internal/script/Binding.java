package dev.spirvana.conformance.internal.script;

import dev.spirvana.resource.Sampler;
import org.jspecify.annotations.Nullable;

/** What a pipeline binds to one descriptor. */
public sealed interface Binding {
  /** Where an array of descriptors is bound. */
  record Slot(int set, int binding) {}

  /**
   * A uniform or storage buffer.
   *
   * @param offset the descriptor's own offset, in bytes
   * @param range its bytes; null for all from {@code offset} on
   * @param dynamicOffset moves the whole range
   */
  record Bytes(BufferSpec buffer, int offset, @Nullable Integer range, int dynamicOffset)
      implements Binding {
    public static Bytes whole(BufferSpec buffer) {
      return new Bytes(buffer, 0, null, 0);
    }
  }

  /** A uniform or storage texel buffer. */
  record Texels(BufferSpec buffer) implements Binding {}

  /** A storage or sampled image, perhaps combined with a sampler. */
  record Picture(BufferSpec buffer, int baseLevel, @Nullable Sampler sampler) implements Binding {}

  /** A sampler alone. */
  record Sampling(Sampler sampler) implements Binding {}
}
