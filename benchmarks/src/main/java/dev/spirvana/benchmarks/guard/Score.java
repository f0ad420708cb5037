package dev.spirvana.benchmarks.guard;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a benchmark does, or the worst that it may do.
 *
 * @param speed its operations in the time of one calibration loop
 * @param bytes allocated in one operation
 */
record Score(double speed, long bytes) {
  /** The share of a recorded speed that a busy machine still reaches. */
  private static final double NOISE = 0.6;

  private static final long SPARE_BYTES = 4096;

  /** The floor to record for this score. */
  Score withMargin() {
    return new Score(NOISE * speed, bytes + bytes / 2 + SPARE_BYTES);
  }

  /** How this falls short of a floor, if it does. */
  Optional<String> complaint(@Nullable Score floor) {
    if (floor == null) {
      return Optional.of("NO FLOOR");
    } else if (!(speed >= floor.speed)) {
      return Optional.of("TOO SLOW");
    }
    return bytes > floor.bytes ? Optional.of("ALLOCATES") : Optional.empty();
  }
}
