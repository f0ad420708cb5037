package dev.spirvana.internal.values;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * One value that a user has set.
 *
 * @param path a name, perhaps followed by members and indices
 * @param value {@link Plain} data
 */
public record Assignment(String path, Object value, Origin origin) {
  /** Where a value was written down. */
  public interface Origin {
    /** The place, for a message, of the part of the value that these names and indices lead to. */
    String place(List<Object> steps);
  }

  /** An origin with no finer places in it. */
  public record Place(String name) implements Origin {
    @Override
    public String place(List<Object> steps) {
      return name;
    }
  }

  /**
   * Whether nothing is left of an earlier assignment after this one. An object sets only its own
   * members.
   */
  boolean hides(Assignment earlier) {
    return path.equals(earlier.path)
        && (!(value instanceof Map<?, ?> members)
            || (earlier.value instanceof Map<?, ?> before
                && members.keySet().containsAll(before.keySet())));
  }

  /**
   * The list with this added, and without what it hides, so that setting a value each frame leaks
   * nothing.
   */
  public List<Assignment> after(List<Assignment> earlier) {
    List<Assignment> all = new ArrayList<>(earlier.size() + 1);
    for (Assignment other : earlier) {
      if (!hides(other)) {
        all.add(other);
      }
    }
    all.add(this);
    return all;
  }
}
