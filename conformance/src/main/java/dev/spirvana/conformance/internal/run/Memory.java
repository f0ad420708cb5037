package dev.spirvana.conformance.internal.run;

import dev.spirvana.conformance.internal.script.BufferSpec;
import dev.spirvana.error.InvalidInputException;
import java.util.HashMap;
import java.util.Map;

/** The storage of one run of a script, within a limit. */
final class Memory {
  private static final long LIMIT =
      Long.getLong("spirvana.limit.scriptBytes", Runtime.getRuntime().maxMemory() / 2);

  private final Map<BufferSpec, Storage> storage = new HashMap<>();
  private long used;

  Storage of(BufferSpec spec) {
    return storage.computeIfAbsent(spec, key -> new Storage(spec, bytes -> reserve(spec, bytes)));
  }

  private void reserve(BufferSpec spec, long bytes) {
    if (bytes > LIMIT - used) {
      throw new InvalidInputException(
          "'%s' (line %d) needs %d MiB, which takes the script past its limit of %d MiB; raise -Xmx or -Dspirvana.limit.scriptBytes"
              .formatted(spec.name(), spec.line(), bytes >> 20, LIMIT >> 20));
    }
    used += bytes;
  }
}
