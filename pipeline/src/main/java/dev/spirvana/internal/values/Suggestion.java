package dev.spirvana.internal.values;

import java.util.Collection;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Helps with a misspelt name. */
public final class Suggestion {
  private static final int MOST_LISTED = 12;

  private Suggestion() {}

  /** A sentence that offers the nearest name or, if none is near, lists them. */
  public static String among(Collection<String> names, String given) {
    String nearest = null;
    int least = 2 + Math.min(given.length() / 4, 3);
    for (String name : names) {
      int distance = distance(name.toLowerCase(Locale.ROOT), given.toLowerCase(Locale.ROOT));
      if (distance < least && distance < Math.max(name.length(), given.length())) {
        nearest = name;
        least = distance;
      }
    }
    if (nearest != null) {
      return "Did you mean '" + nearest + "'?";
    } else if (names.isEmpty()) {
      return "There are none";
    }
    return names.stream()
        .limit(MOST_LISTED)
        .collect(
            Collectors.joining(", ", "There are: ", names.size() > MOST_LISTED ? ", ..." : ""));
  }

  /** The fewest letters to add, drop or replace. */
  private static int distance(String a, String b) {
    int[] row = IntStream.rangeClosed(0, b.length()).toArray();
    for (int i = 0; i < a.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 0; j < b.length(); j++) {
        int replaced = diagonal + (a.charAt(i) == b.charAt(j) ? 0 : 1);
        diagonal = row[j + 1];
        row[j + 1] = Math.min(replaced, 1 + Math.min(row[j], diagonal));
      }
    }
    return row[b.length()];
  }
}
