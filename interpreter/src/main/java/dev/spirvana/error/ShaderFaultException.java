package dev.spirvana.error;

/** A running shader was stopped. The shader and the library stay usable. */
public final class ShaderFaultException extends SpirvanaException {
  private static final long serialVersionUID = 1;

  /** Why the shader was stopped. */
  public enum Kind {
    /** It ran more loop iterations than the limit allows. */
    STEP_LIMIT,
    /** The calling thread was interrupted. */
    CANCELLED,
    /** Checked execution found undefined behaviour. */
    UNDEFINED_BEHAVIOUR
  }

  private final Kind kind;

  public ShaderFaultException(Kind kind, String message) {
    super(message, null);
    this.kind = kind;
  }

  public static ShaderFaultException cancelled() {
    return new ShaderFaultException(
        Kind.CANCELLED, "the shader was stopped because its thread was interrupted");
  }

  public Kind kind() {
    return kind;
  }
}
