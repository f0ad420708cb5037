package dev.spirvana.error;

import org.jspecify.annotations.Nullable;

/** A shader, file or argument is malformed, incomplete or past a limit. */
public sealed class InvalidInputException extends SpirvanaException
    permits UnsupportedFeatureException {
  private static final long serialVersionUID = 1;

  public InvalidInputException(String message) {
    super(message, null);
  }

  public InvalidInputException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** The same failure, with {@code place} put before its message. */
  public InvalidInputException at(String place) {
    return new InvalidInputException(place + ": " + getMessage(), this);
  }
}
