package dev.spirvana.spirv;

/** Small helpers that the text readers share. */
final class Text {
  private static final int MAX_QUOTED = 60;

  private Text() {}

  /** The text without a byte-order mark, and with Unix line ends. */
  static String normalize(String text) {
    String bare = text.startsWith("\uFEFF") ? text.substring(1) : text;
    // Where lines end in LF, a lone CR is part of a string.
    return bare.contains("\n") ? bare.replace("\r\n", "\n") : bare.replace('\r', '\n');
  }

  static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  static boolean isNameCharacter(char c) {
    return isDigit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  }

  /** The index of the line break at or after {@code from}, or the text's length. */
  static int lineEnd(String text, int from) {
    int end = text.indexOf('\n', from);
    return end < 0 ? text.length() : end;
  }

  static int countLines(String text, int from, int to) {
    int count = 0;
    for (int i = from; i < to; i++) {
      if (text.charAt(i) == '\n') {
        count++;
      }
    }
    return count;
  }

  /** The value of a short run of ASCII digits, or -1 if the text is anything else. */
  static long digits(String text, int radix) {
    if (text.isEmpty() || text.length() > 15) {
      return -1;
    }
    long value = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int digit = c < 128 ? Character.digit(c, radix) : -1;
      if (digit < 0) {
        return -1;
      }
      value = value * radix + digit;
    }
    return value;
  }

  /** A piece of the input as a message shows it: short, on one line, and in quotes. */
  static String quote(String token) {
    StringBuilder quoted = new StringBuilder("'");
    for (int i = 0; i < Math.min(token.length(), MAX_QUOTED); i++) {
      char c = token.charAt(i);
      quoted.append(Character.isISOControl(c) ? '?' : c);
    }
    return quoted.append(token.length() > MAX_QUOTED ? "...'" : "'").toString();
  }
}
