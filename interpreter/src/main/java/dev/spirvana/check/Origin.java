package dev.spirvana.check;

/**
 * Why a word is suspect. A {@link Shadow} hands it on, unchanged, to all that depends on the word.
 */
@FunctionalInterface
public interface Origin {
  /** For a message, such as {@code sqrt of a negative number (-1.0) at a.frag:7}. */
  String describe();
}
