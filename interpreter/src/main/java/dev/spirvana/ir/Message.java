package dev.spirvana.ir;

/** (mask, words...): sends the host a line of text from each lane in the mask. */
@FunctionalInterface
public interface Message extends Operation {
  String text(int[] words);

  @Override
  default boolean pure() {
    return false;
  }

  @Override
  default boolean hasEffect() {
    return true;
  }
}
