package dev.spirvana.glsl;

import java.util.List;

/** A word, number, string or operator, and where the user wrote it. */
record Token(String text, String file, int line) {
  /** The file of code that the user did not write. */
  static final String GENERATED = "spirvana-generated";

  /** Stands for what lies before the first token and after the last. */
  static final Token NONE = new Token(" ", GENERATED, 1);

  static Token at(List<Token> tokens, int index) {
    return index >= 0 && index < tokens.size() ? tokens.get(index) : NONE;
  }

  boolean is(String expected) {
    return text.equals(expected);
  }

  boolean isWord() {
    return Character.isLetter(text.charAt(0)) || text.charAt(0) == '_';
  }

  /** Whether this is a whole {@code #extension} or {@code #pragma} line. */
  boolean isDirective() {
    return text.charAt(0) == '#';
  }

  /** 1 for an opening bracket of any kind, -1 for a closing one, otherwise 0. */
  int nesting() {
    return switch (text.charAt(0)) {
      case '(', '[', '{' -> 1;
      case ')', ']', '}' -> -1;
      default -> 0;
    };
  }

  Token withText(String other) {
    return new Token(other, file, line);
  }

  String place() {
    return file + ":" + line;
  }
}
