package dev.spirvana.spirv;

import dev.spirvana.error.InvalidInputException;
import java.util.HashMap;
import java.util.Map;

/**
 * The tokens of a glslang listing. The format escapes nothing: the remark in {@code 9(f(vf4;)} may
 * hold brackets, and a string may hold quotes and line breaks, so their ends are found from
 * context.
 */
final class ListingScanner {
  private final String text;
  private final Map<Integer, String> remarks = new HashMap<>();
  private int at;
  private int line = 1;
  private int counted;

  /** The start of an instruction; an id that is not printed is 0. */
  record Head(int result, int type, String opcode) {}

  ListingScanner(String text, int start) {
    this.text = text;
    this.at = start;
  }

  int line() {
    line += Text.countLines(text, counted, at);
    counted = at;
    return line;
  }

  /** Moves to the next line that is not blank, and says whether there is one. */
  boolean nextLine() {
    while (at < text.length() && text.charAt(at) <= ' ') {
      at++;
    }
    return at < text.length();
  }

  /** The next character that is not a space; a line break at the end of the text. */
  char peek() {
    while (charAt(at) <= ' ' && charAt(at) != '\n') {
      at++;
    }
    return charAt(at);
  }

  /** Consumes {@code expected} if the line goes on with it. */
  boolean take(String expected) {
    boolean found = peek() != '\n' && text.startsWith(expected, at);
    at += found ? expected.length() : 0;
    return found;
  }

  /** Consumes the start of the next line, if that carries on the current instruction. */
  boolean takeContinuation() {
    int start = at;
    if (nextLine() && (take("case ") || take("Type "))) {
      return true;
    }
    at = start;
    return false;
  }

  String restOfLine() {
    int start = at;
    at = Text.lineEnd(text, at);
    return text.substring(start, at).strip();
  }

  String word() {
    peek();
    int start = at;
    while (charAt(at) > ' ') {
      at++;
    }
    return text.substring(start, at);
  }

  /** Notes the name that later mentions of an id carry as their remark. */
  void name(int id, String name) {
    remarks.put(id, "(" + name + ")");
  }

  /** A word in decimal; its remark is skipped. */
  int number() {
    long value = tryNumber();
    if (value < 0) {
      throw new InvalidInputException("expected a 32-bit number, found " + Text.quote(word()));
    }
    return (int) value;
  }

  Head head() {
    int result = 0;
    long type = tryNumber();
    if (type >= 0 && take(":")) {
      result = (int) type;
      type = tryNumber();
    }
    return new Head(result, (int) Math.max(type, 0), word());
  }

  /** A string on one line. If other operands may follow, its first possible end is taken. */
  String string(boolean last) {
    int close = last ? text.lastIndexOf('"', Text.lineEnd(text, at)) : text.indexOf('"', at + 1);
    return stringTo(Text.countLines(text, at, close) == 0 ? close : -1);
  }

  /** Source text: it ends at a quote that ends a line and is followed by an instruction. */
  String multilineString() {
    int open = at;
    int close = text.indexOf('"', open + 1);
    while (close >= 0 && !instructionFollows(close + 1)) {
      close = text.indexOf('"', close + 1);
    }
    at = open;
    return stringTo(close);
  }

  private boolean instructionFollows(int from) {
    at = from;
    if (peek() != '\n') {
      return false;
    }
    if (!nextLine()) {
      return true;
    }
    Head head = head();
    Row row = Grammar.OPS.find(head.opcode());
    return row != null && row.hasResult() == (head.result() != 0);
  }

  private String stringTo(int close) {
    if (close <= at) {
      throw new InvalidInputException("a string is never closed");
    }
    String content = text.substring(at + 1, close);
    at = close + 1;
    return content;
  }

  /** As {@link #number}, but -1 with nothing consumed if there is none. */
  private long tryNumber() {
    peek();
    int end = at;
    while (Text.isDigit(charAt(end))) {
      end++;
    }
    long value = Text.digits(text.substring(at, end), 10);
    if (value >>> 32 != 0) {
      return -1;
    }
    at = end;
    if (charAt(at) == '(') {
      skipRemark(remarks.getOrDefault((int) value, "()"));
    }
    return value;
  }

  private void skipRemark(String expected) {
    if (text.startsWith(expected, at)) {
      at += expected.length();
      return;
    }
    while (charAt(at) != '\n' && !(charAt(at - 1) == ')' && " \t:,".indexOf(charAt(at)) >= 0)) {
      at++;
    }
  }

  private char charAt(int index) {
    return index < text.length() ? text.charAt(index) : '\n';
  }
}
