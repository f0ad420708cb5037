package dev.spirvana.conformance;

/** A script's {@code EXPECT} or {@code probe} did not hold. The message starts with its place. */
public final class UnmetExpectationException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public UnmetExpectationException(String message) {
    super(message);
  }
}
