package dev.spirvana.error;

import org.jspecify.annotations.Nullable;

/** The root of the hierarchy. The message is written for the user: place, cause and way out. */
public abstract sealed class SpirvanaException extends RuntimeException
    permits InvalidInputException, ShaderFaultException {
  private static final long serialVersionUID = 1;

  SpirvanaException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
