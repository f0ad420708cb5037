package dev.spirvana.error;

/** The input may be valid, but needs a feature that Spirvana lacks. The message names it. */
public final class UnsupportedFeatureException extends InvalidInputException {
  private static final long serialVersionUID = 1;

  public UnsupportedFeatureException(String message) {
    super(message);
  }

  @Override
  public UnsupportedFeatureException at(String place) {
    return new UnsupportedFeatureException(place + ": " + getMessage());
  }
}
