package dev.spirvana.ir;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** (index): a word of a constant table; zero out of bounds. */
public final class Table implements Operation {
  private final int[] words;

  public Table(int[] words) {
    this.words = words.clone();
  }

  public int size() {
    return words.length;
  }

  public int get(int index) {
    return index >= 0 && index < words.length ? words[index] : 0;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Table table && Arrays.equals(words, table.words);
  }

  @Override
  public int hashCode() {
    return words.length;
  }

  @Override
  public String toString() {
    return "TABLE[" + words.length + "]";
  }
}
