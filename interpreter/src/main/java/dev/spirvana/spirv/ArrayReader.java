package dev.spirvana.spirv;

import dev.spirvana.error.InvalidInputException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Reads a module that is written as a list of numbers, either words or bytes: a C array, the body
 * of one, or a hexadecimal dump.
 */
final class ArrayReader {
  private final String text;
  private final int radix;
  private int at;

  /** Numbers without {@code 0x} are read in {@code radix}. */
  ArrayReader(String text, int radix) {
    this.text = text;
    this.radix = radix;
  }

  /** Whether the first list starts with the magic number, in a text that defines no function. */
  static boolean recognizes(String text) {
    if (new ArrayReader(text, 10).hasFunctionBody()) {
      return false;
    }
    ArrayReader reader = new ArrayReader(text, 10);
    if (reader.next().regionMatches(true, 0, "0x", 0, 2)) {
      // No shader source starts so: whatever the number, this is a module, if a damaged one.
      return true;
    }
    reader.at = 0;
    long first = reader.value(reader.firstElement());
    for (int i = 1; i < 4 && first >>> (8 * i) == 0; i++) {
      reader.next();
      first = first << 8 | reader.value(reader.next());
    }
    return first == Binary.MAGIC || first == Integer.reverseBytes(Binary.MAGIC);
  }

  /** The bytes of the module, in the order of its magic number. */
  byte[] read() {
    String token = firstElement();
    int size = value(token) >>> 8 == 0 ? 1 : 4;
    ByteBuffer bytes = ByteBuffer.allocate(1024);
    for (; !token.isEmpty() && !token.equals("}"); token = next()) {
      if (token.equals(",")) {
        continue;
      }
      long value = value(token);
      if (value >>> (8 * size) != 0) {
        throw new InvalidInputException(
            "line "
                + (1 + Text.countLines(text, 0, at))
                + ": expected a number of "
                + 8 * size
                + " bits, found "
                + Text.quote(token));
      }
      if (!bytes.hasRemaining()) {
        Decoder.checkSize(bytes.capacity() / 4 + 1);
        bytes = ByteBuffer.allocate(2 * bytes.capacity()).put(bytes.flip());
      }
      if (size == 1) {
        bytes.put((byte) value);
      } else {
        bytes.putInt((int) value);
      }
    }
    return Arrays.copyOf(bytes.array(), bytes.position());
  }

  private boolean hasFunctionBody() {
    boolean afterParameters = false;
    for (String token = next(); !token.isEmpty(); token = next()) {
      if (afterParameters && token.equals("{")) {
        return true;
      }
      afterParameters = token.equals(")") || (afterParameters && !"=;".contains(token));
    }
    return false;
  }

  /** Skips the declaration, if there is one. */
  private String firstElement() {
    String token = next();
    if (token.isEmpty() || Text.isDigit(token.charAt(0))) {
      return token;
    }
    for (String last = ""; !token.isEmpty(); last = token, token = next()) {
      if (last.equals("{") && Text.isDigit(token.charAt(0))) {
        break;
      }
    }
    return token;
  }

  /** The number that a token spells, or -1. */
  private long value(String token) {
    int end = token.length();
    while (end > 0 && "uUlL".indexOf(token.charAt(end - 1)) >= 0) {
      end--;
    }
    boolean hex = token.regionMatches(true, 0, "0x", 0, 2);
    return Text.digits(token.substring(hex ? 2 : 0, end), hex ? 16 : radix);
  }

  /** The next name, number or punctuation mark outside comments and directives; "" at the end. */
  private String next() {
    while (at < text.length()) {
      char c = text.charAt(at);
      if (c == '#' || text.startsWith("//", at)) {
        at = Text.lineEnd(text, at);
      } else if (text.startsWith("/*", at)) {
        int end = text.indexOf("*/", at + 2);
        at = end < 0 ? text.length() : end + 2;
      } else if (c <= ' ') {
        at++;
      } else {
        int start = at++;
        while (Text.isNameCharacter(c)
            && at < text.length()
            && Text.isNameCharacter(text.charAt(at))) {
          at++;
        }
        return text.substring(start, at);
      }
    }
    return "";
  }
}
