package dev.spirvana.batch;

/**
 * A range of words that nodes address by index.
 *
 * @param base the position in {@code words} of index zero
 * @param bytes the size; a last, partial word can be addressed whole
 * @param shared whether other threads may access it during a run
 */
public record Region(
    @SuppressWarnings("ArrayRecordComponent") int[] words, int base, long bytes, boolean shared) {
  public static final Region EMPTY = new Region(new int[0], 0, 0, false);

  /** All of an array that threads share. */
  public static Region of(int[] words) {
    return new Region(words, 0, 4L * words.length, true);
  }

  /** All of an array that only one thread uses. */
  public static Region local(int[] words) {
    return new Region(words, 0, 4L * words.length, false);
  }

  /** The size in words. */
  public int length() {
    return (int) ((bytes + 3) >> 2);
  }

  /** Whether it is all of its array, whose own bounds check then serves. */
  boolean isWhole() {
    return base == 0 && length() == words.length;
  }

  public boolean contains(int index) {
    return index >= 0 && index < length();
  }

  /** Stores a word if a truth value holds, and the index is in bounds. */
  public void set(int index, int enabled, int value) {
    if (enabled != 0 && contains(index)) {
      words[base + index] = value;
    }
  }

  /** Zero out of bounds. */
  public int get(int index) {
    return contains(index) ? words[base + index] : 0;
  }
}
