package dev.spirvana.conformance.internal.parse;

import dev.spirvana.error.InvalidInputException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The words of a script, line by line. Commas and parentheses only separate words, {@code #} starts
 * a comment and a backslash at the end of a line joins it to the next. Failures name no place: the
 * parser adds {@link #line}.
 */
final class Tokens {
  private static final String SEPARATORS = " \t\f\0,()";
  private static final Pattern CONTINUATION = Pattern.compile("\\\\[ \t]*+\n");
  private static final Pattern END =
      Pattern.compile("\\bEND[ \t]*+(?:#.*+)?$", Pattern.MULTILINE | Pattern.UNIX_LINES);
  private static final Pattern SECTION =
      Pattern.compile("^\\[(?!\\[)", Pattern.MULTILINE | Pattern.UNIX_LINES);
  private static final int LONGEST_QUOTE = 60;

  private final String text;
  private int at;
  private int line = 1;

  Tokens(String text) {
    this.text = text;
  }

  int line() {
    return line;
  }

  /** Moves to the next word, on this line or a later one; false if there is none. */
  boolean skipToWord() {
    while (atEndOfLine() && at < text.length()) {
      advanceTo(at + 1);
    }
    return at < text.length();
  }

  /** Moves to the next word of a block; at its {@code END}, takes that and gives false. */
  boolean inBlock(String block) {
    if (!skipToWord()) {
      throw new InvalidInputException(block + " has no END");
    }
    return !accept("END");
  }

  boolean atEndOfLine() {
    while (at < text.length()) {
      char c = text.charAt(at);
      if (SEPARATORS.indexOf(c) >= 0) {
        at++;
      } else if (c == '#') {
        at = endOfLine();
      } else if (continuesAt(at)) {
        advanceTo(endOfLine() + 1);
      } else {
        return c == '\n';
      }
    }
    return true;
  }

  /** Checks that the line has no more words. */
  void endLine() {
    if (!atEndOfLine()) {
      throw unexpected("the end of the line");
    }
  }

  /** The next word on this line; empty if there is none. */
  String peek() {
    if (atEndOfLine()) {
      return "";
    }
    int end = at;
    if (text.charAt(at) == '"') {
      do {
        end += text.startsWith("\\\"", end) ? 2 : 1;
      } while (end < text.length() && text.charAt(end) != '"' && text.charAt(end) != '\n');
      return text.substring(at, text.startsWith("\"", end) ? end + 1 : end);
    }
    while (end < text.length() && !endsWord(text.charAt(end)) && !continuesAt(end)) {
      end++;
    }
    return text.substring(at, end);
  }

  private boolean continuesAt(int index) {
    return text.charAt(index) == '\\'
        && CONTINUATION.matcher(text).region(index, text.length()).lookingAt();
  }

  private static boolean endsWord(char c) {
    return c == '\n' || c == '#' || SEPARATORS.indexOf(c) >= 0;
  }

  /**
   * Takes the next word, without its quotes if it has them; {@code what} describes it in a failure.
   */
  String word(String what) {
    String word = peek();
    if (word.isEmpty()) {
      throw unexpected(what);
    }
    at += word.length();
    return word.length() > 1 && word.startsWith("\"") && word.endsWith("\"")
        ? word.substring(1, word.length() - 1).replaceAll("\\\\(.)", "$1")
        : word;
  }

  boolean accept(String keyword) {
    boolean found = peek().equals(keyword);
    at += found ? keyword.length() : 0;
    return found;
  }

  void expect(String keyword) {
    if (!accept(keyword)) {
      throw unexpected(keyword);
    }
  }

  /** Takes one of a table's words. */
  <T> T choose(String what, Map<String, ? extends T> table) {
    T chosen = table.get(peek());
    if (chosen == null) {
      throw unexpected(
          table.isEmpty()
              ? what + ", of which none is declared yet"
              : what
                  + " ("
                  + table.keySet().stream().sorted().limit(24).collect(Collectors.joining(", "))
                  + ")");
    }
    word(what);
    return chosen;
  }

  /** Takes the name of a constant, in any letter case and with or without a prefix. */
  <E extends Enum<E>> E constant(String what, Class<E> type, String prefix) {
    String name = peek().toUpperCase(Locale.ROOT);
    for (E constant : type.getEnumConstants()) {
      if (name.equals(constant.name()) || name.equals(prefix + constant.name())) {
        word(what);
        return constant;
      }
    }
    return choose(
        what,
        Arrays.stream(type.getEnumConstants())
            .collect(Collectors.toMap(c -> c.name().toLowerCase(Locale.ROOT), c -> c)));
  }

  boolean atNumber() {
    return Numbers.isNumber(peek());
  }

  int integer(String what, int least, int most) {
    String word = peek();
    long value = Numbers.isInteger(word) ? Numbers.integer(word) : Long.MIN_VALUE;
    if (value < least || value > most) {
      throw unexpected(
          what
              + ", a whole number from "
              + least
              + (most == Integer.MAX_VALUE ? " up" : " to " + most));
    }
    at += word.length();
    return (int) value;
  }

  /** Takes a whole number that is not negative. */
  int natural(String what) {
    return integer(what, 0, Integer.MAX_VALUE);
  }

  /** Takes any 32 bits. */
  int bits(String what) {
    return (int) Numbers.integer(word(what));
  }

  double real(String what) {
    if (!atNumber()) {
      throw unexpected(what);
    }
    return Numbers.real(word(what));
  }

  /** Takes the text from the next line up to an {@code END}, and that word. */
  String textUntilEnd(String block) {
    endLine();
    Matcher end = END.matcher(text);
    if (!end.find(at)) {
      throw new InvalidInputException(block + " has no END");
    }
    String body = text.substring(at + 1, end.start());
    advanceTo(end.end());
    return body;
  }

  /** Takes the text from the next line up to a line that starts a VkScript section. */
  String textUntilSection() {
    endLine();
    Matcher next = SECTION.matcher(text);
    int end = next.find(at) ? next.start() : text.length();
    String body = text.substring(Math.min(at + 1, end), end);
    advanceTo(end);
    return body;
  }

  InvalidInputException unexpected(String wanted) {
    String found = peek();
    return new InvalidInputException(
        "expected "
            + wanted
            + ", but found "
            + (found.isEmpty() ? "the end of the line" : quote(found)));
  }

  static String quote(String word) {
    return "'"
        + (word.length() > LONGEST_QUOTE ? word.substring(0, LONGEST_QUOTE) + "..." : word)
        + "'";
  }

  private int endOfLine() {
    int end = text.indexOf('\n', at);
    return end < 0 ? text.length() : end;
  }

  private void advanceTo(int end) {
    for (; at < end; at++) {
      line += text.charAt(at) == '\n' ? 1 : 0;
    }
  }
}
