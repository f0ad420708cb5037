package dev.spirvana.glsl;

import dev.spirvana.error.InvalidInputException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Bounds that keep shaderc, which is native and recursive, within its stack and a short time. */
final class Limits {
  static final Limit TOKENS = new Limit("sourceTokens", 400_000, "tokens after preprocessing");
  static final Limit OPERATORS =
      new Limit("expressionLength", 10_000, "operators in one expression");
  static final Limit NESTING = new Limit("sourceNesting", 1_000, "nested brackets");
  static final Limit INCLUDE_DEPTH = new Limit("includeDepth", 64, "nested includes");
  static final Limit INCLUDES = new Limit("includeCount", 10_000, "includes");

  /** A maximum that the system property {@code spirvana.limit.NAME} overrides. */
  record Limit(String name, int maximum, String subject) {
    Limit {
      maximum = Integer.getInteger("spirvana.limit." + name, maximum);
    }

    void check(long value, String file, int line) {
      if (value > maximum) {
        throw new InvalidInputException(
            file
                + ":"
                + line
                + ": more than "
                + maximum
                + " "
                + subject
                + ". Simplify the source, or raise -Dspirvana.limit."
                + name);
      }
    }

    void check(long value, Token place) {
      check(value, place.file(), place.line());
    }
  }

  /** An open bracket: the operators before it, and whether its commas separate a flat list. */
  private record Bracket(int operators, boolean list) {}

  private Limits() {}

  /** Bounds the depth of the syntax tree. Long lists, such as tables of constants, are flat. */
  static void checkExpressions(List<Token> tokens) {
    Bracket outermost = new Bracket(0, true);
    Deque<Bracket> open = new ArrayDeque<>();
    int operators = 0;
    Token previous = Token.NONE;
    for (Token token : tokens) {
      Bracket inner = open.isEmpty() ? outermost : open.getFirst();
      if (token.nesting() > 0) {
        boolean call = token.is("(") && (previous.isWord() || previous.is("]"));
        boolean initializer =
            token.is("{") && (previous.is("=") || previous.is(",") || previous.is("{"));
        if (token.is("[")) {
          OPERATORS.check(++operators, token);
        }
        open.push(new Bracket(operators, call || initializer));
        NESTING.check(open.size(), token);
      } else if (token.nesting() < 0) {
        open.poll();
        operators = inner.operators();
      } else if (token.is(";") || (token.is(",") && inner.list())) {
        operators = inner.operators();
      } else if (!token.isWord()
          && !token.isDirective()
          && !Character.isDigit(token.text().charAt(0))) {
        OPERATORS.check(++operators, token);
      }
      previous = token;
    }
  }
}
