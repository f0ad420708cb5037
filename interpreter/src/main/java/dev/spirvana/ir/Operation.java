package dev.spirvana.ir;

/** What a {@link Node} does. */
public interface Operation {
  /** Whether the result depends on the inputs alone, so that nodes may be shared and moved. */
  default boolean pure() {
    return true;
  }

  /** Whether it must run even if nothing reads its result. */
  default boolean hasEffect() {
    return false;
  }
}
