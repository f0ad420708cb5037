package dev.spirvana.spirv;

import dev.spirvana.error.InvalidInputException;

/** Splits assembly into words and quoted strings, looking one token ahead. */
final class AssemblyLexer {
  private final String text;
  private int at;
  private int line = 1;
  private String token = "";
  private int tokenLine;
  private String comment = "";

  AssemblyLexer(String text) {
    this.text = text;
    skipBlanks();
    next();
  }

  /** The next token, or "" at the end. A string is a quote followed by its unescaped content. */
  String peek() {
    return token;
  }

  /** The line that the next token starts on. */
  int line() {
    return tokenLine;
  }

  /** The first comment between the next token and the one after it, or "". */
  String comment() {
    return comment;
  }

  String next() {
    String taken = token;
    tokenLine = line;
    token = text.startsWith("\"", at) ? readString() : readWord();
    skipBlanks();
    return taken;
  }

  /** Whether the next token is the id in {@code %id = Op...}. */
  boolean atResult() {
    return token.startsWith("%") && text.startsWith("=", at);
  }

  /** Whether the operands of an instruction end before the next token. */
  boolean atInstructionEnd() {
    return token.isEmpty() || atResult() || isOpcode(token);
  }

  /** Whether a token is spelled like an opcode, unlike {@code OpenCL} or {@code OptNoneEXT}. */
  static boolean isOpcode(String token) {
    return token.length() > 2 && token.startsWith("Op") && Character.isUpperCase(token.charAt(2));
  }

  private String readWord() {
    int start = at;
    if (text.startsWith("=", at)) {
      at++;
    } else {
      while (at < text.length() && !endsWord(text.charAt(at))) {
        at++;
      }
    }
    return text.substring(start, at);
  }

  private static boolean endsWord(char c) {
    return c <= ' ' || c == ';' || c == '=';
  }

  private String readString() {
    StringBuilder content = new StringBuilder("\"");
    for (int i = at + 1; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '"') {
        line += Text.countLines(text, at, i);
        at = i + 1;
        return content.toString();
      }
      content.append(c == '\\' && i + 1 < text.length() ? text.charAt(++i) : c);
    }
    throw new InvalidInputException("the string that starts on line " + line + " is never closed");
  }

  private void skipBlanks() {
    comment = "";
    while (at < text.length()) {
      char c = text.charAt(at);
      if (c == ';') {
        int end = Text.lineEnd(text, at);
        comment = comment.isEmpty() ? text.substring(at, end) : comment;
        at = end;
      } else if (c <= ' ') {
        line += c == '\n' ? 1 : 0;
        at++;
      } else {
        return;
      }
    }
  }
}
