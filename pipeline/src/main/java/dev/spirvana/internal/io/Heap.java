package dev.spirvana.internal.io;

import dev.spirvana.error.InvalidInputException;
import java.util.function.Supplier;

/** A few bytes of input can name gibibytes of data, and only trying tells whether they fit. */
public final class Heap {
  private Heap() {}

  /**
   * Makes data of a size that the input decides, and refuses the input if there is no room.
   *
   * @param subject the place and the thing, to start the message
   * @param maker changes nothing that outlives it, so that all which it has made is then garbage
   */
  public static <T> T fit(Supplier<String> subject, Supplier<T> maker) {
    try {
      return maker.get();
    } catch (OutOfMemoryError e) {
      throw tooSmallFor(subject.get());
    }
  }

  static InvalidInputException tooSmallFor(String subject) {
    return new InvalidInputException(
        "%s does not fit in Java's heap of %d MiB; make it smaller, or raise -Xmx"
            .formatted(subject, Runtime.getRuntime().maxMemory() >> 20));
  }
}
