package dev.spirvana.glsl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Splits source text into tokens, joins them again, and finds brackets among them. */
final class Tokens {
  private static final Pattern TOKEN =
      Pattern.compile(
          "[A-Za-z_]\\w*+|0[xX]\\w++|(?:\\d++\\.?+|\\.\\d)\\d*+(?:[eE][-+]\\d)?+\\w*+"
              + "|#[^\\n]*+|\"(?:[^\"\\\\\\n]++|\\\\.)*+\"?"
              + "|<<=?|>>=?|\\+\\+|--|&&|\\|\\||\\^\\^|::|[-+*/%&|^<>=!]=|\\S");
  private static final Pattern LINE = Pattern.compile("#\\s*line\\s+(\\d{1,9})(?:\\s+\"(.*)\")?.*");
  private static final Pattern STRING_OR_COMMENT =
      Pattern.compile("\"[^\"\\n]*+\"|//(?:[^\\\\\\n]++|\\\\\\n?)*+|/\\*(?s:.*?)(?:\\*/|\\z)");

  private Tokens() {}

  /** Replaces each comment with a space and its line ends. */
  static String stripComments(String text) {
    return STRING_OR_COMMENT
        .matcher(text)
        .replaceAll(match -> {
          String found = match.group();
          return found.startsWith("\"")
              ? Matcher.quoteReplacement(found)
              : " " + "\n".repeat(lineEnds(found, 0, found.length()));
        });
  }

  /** The tokens of text without comments. A directive is one token; {@code #line} is obeyed. */
  static List<Token> scan(String text, String firstFile) {
    List<Token> tokens = new ArrayList<>();
    String file = firstFile;
    int line = 1;
    int position = 0;
    Map<String, String> spellings = new HashMap<>();
    for (Matcher token = TOKEN.matcher(text); token.find(); position = token.end()) {
      line += lineEnds(text, position, token.start());
      String found = spellings.computeIfAbsent(token.group(), spelling -> spelling);
      Matcher directive = found.charAt(0) == '#' ? LINE.matcher(found) : null;
      if (directive != null && directive.matches()) {
        line = Integer.parseInt(directive.group(1)) - 1;
        file = directive.group(2) == null ? file : directive.group(2);
      } else {
        Limits.TOKENS.check(tokens.size(), file, line);
        tokens.add(new Token(found, file, line));
      }
    }
    return tokens;
  }

  static List<Token> generated(String code) {
    return scan(code, Token.GENERATED);
  }

  /** Source text in which every token keeps its file and line. */
  static String print(List<Token> tokens, SourceFiles files) {
    StringBuilder text = new StringBuilder();
    Token last = null;
    for (Token token : tokens) {
      if (last == null
          || last.isDirective()
          || token.isDirective()
          || last.line() != token.line()
          || !last.file().equals(token.file())) {
        text.append("\n#line ").append(token.line());
        text.append(" \"").append(files.alias(token.file())).append("\"\n");
      }
      text.append(token.text()).append(' ');
      last = token;
    }
    return text.append('\n').toString();
  }

  static String join(List<Token> tokens, String separator) {
    return tokens.stream().map(Token::text).collect(Collectors.joining(separator));
  }

  static Set<String> words(List<Token> tokens) {
    return tokens.stream().filter(Token::isWord).map(Token::text).collect(Collectors.toSet());
  }

  /** The index of the bracket that closes the one at {@code open}, or the size if none does. */
  static int closing(List<Token> tokens, int open) {
    int depth = 0;
    for (int i = open; i < tokens.size(); i++) {
      depth += tokens.get(i).nesting();
      if (depth == 0) {
        return i;
      }
    }
    return tokens.size();
  }

  /** The parts between the separators that stand outside all brackets. */
  static List<List<Token>> split(List<Token> tokens, String separator) {
    List<List<Token>> parts = new ArrayList<>();
    int depth = 0;
    int start = 0;
    for (int i = 0; i < tokens.size(); i++) {
      depth += tokens.get(i).nesting();
      if (depth == 0 && tokens.get(i).is(separator)) {
        parts.add(tokens.subList(start, i));
        start = i + 1;
      }
    }
    parts.add(tokens.subList(start, tokens.size()));
    return parts;
  }

  private static int lineEnds(String text, int from, int to) {
    int count = 0;
    for (int i = from; i < to; i++) {
      count += text.charAt(i) == '\n' ? 1 : 0;
    }
    return count;
  }
}
