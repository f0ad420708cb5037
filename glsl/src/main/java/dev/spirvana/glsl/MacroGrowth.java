package dev.spirvana.glsl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Counts the tokens that macros would produce, without producing them, because the native
 * preprocessor cannot be stopped once it runs. Conditions are ignored, so a macro with several
 * definitions counts as its largest.
 */
final class MacroGrowth {
  private static final Pattern DEFINE =
      Pattern.compile("#\\s*define\\s+(\\w+)(?:\\(([^)]*)\\))?(.*)");
  private static final int STEPS_PER_TOKEN = 16;

  private record Macro(List<String> parameters, List<Token> body) {}

  private final Map<String, List<Macro>> macros = new HashMap<>();
  private final List<Token> uses = new ArrayList<>();
  private final Set<String> expanding = new HashSet<>();
  private Token place = Token.NONE;
  private long steps;

  /** Adds a file without comments, and refuses it if all files together grow past the limit. */
  void add(String text, String file) {
    for (Token token : Tokens.scan(text.replace("\\\n", ""), file)) {
      if (token.isDirective()) {
        addDirective(token);
      } else {
        uses.add(token);
      }
    }
    if (!macros.isEmpty()) {
      steps = 0;
      size(uses, Map.of(), 0);
    }
  }

  private void addDirective(Token directive) {
    Matcher define = DEFINE.matcher(directive.text());
    boolean defines = define.matches();
    String rest = defines ? define.group(3) : directive.text();
    List<Token> tokens =
        Tokens.generated(rest.replace('#', ' ')).stream()
            .map(token -> directive.withText(token.text()))
            .toList();
    Limits.checkExpressions(tokens);
    if (defines) {
      List<String> parameters =
          define.group(2) == null
              ? List.of()
              : List.of(define.group(2).strip().split("\\s*,\\s*", -1));
      macros
          .computeIfAbsent(define.group(1), name -> new ArrayList<>())
          .add(new Macro(parameters, tokens));
    } else {
      uses.addAll(tokens);
    }
  }

  private long size(List<Token> tokens, Map<String, Long> arguments, int depth) {
    Limits.NESTING.check(depth, place);
    long total = 0;
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      place = depth == 0 ? token : place;
      List<Macro> definitions = macros.get(token.text());
      if (definitions == null
          || arguments.containsKey(token.text())
          || expanding.contains(token.text())) {
        total += arguments.getOrDefault(token.text(), 1L);
      } else {
        List<Long> sizes = new ArrayList<>();
        if (Token.at(tokens, i + 1).is("(")
            && definitions.stream().anyMatch(macro -> !macro.parameters().isEmpty())) {
          int end = Tokens.closing(tokens, i + 1);
          for (List<Token> argument : Tokens.split(tokens.subList(i + 2, end), ",")) {
            sizes.add(size(argument, arguments, depth + 1));
          }
          i = end;
        }
        total += largestExpansion(token.text(), definitions, sizes, depth);
      }
      Limits.TOKENS.check(Math.max(total, ++steps / STEPS_PER_TOKEN), place);
    }
    return total;
  }

  private long largestExpansion(String name, List<Macro> definitions, List<Long> sizes, int depth) {
    expanding.add(name);
    long largest = 0;
    for (Macro macro : definitions) {
      Map<String, Long> arguments = new HashMap<>();
      for (int i = 0; i < Math.min(sizes.size(), macro.parameters().size()); i++) {
        arguments.put(macro.parameters().get(i), sizes.get(i));
      }
      largest = Math.max(largest, size(macro.body(), arguments, depth + 1));
    }
    expanding.remove(name);
    return largest;
  }
}
