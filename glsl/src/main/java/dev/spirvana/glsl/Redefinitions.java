package dev.spirvana.glsl;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Lets a function with the very signature of a built-in hide that built-in's name from there on, as
 * in GLSL 110. Only shaderc knows the signatures, so its complaints say which functions these are;
 * those that merely add an overload keep their names.
 */
final class Redefinitions {
  private static final String COMPLAINT = "overloaded functions must have the same";

  private Redefinitions() {}

  /** Renames the functions that the errors complain of. The tokens are equal if there are none. */
  static List<Token> rename(List<Token> program, String errors) {
    List<String> complaints = errors.lines().filter(line -> line.contains(COMPLAINT)).toList();
    List<Declaration> declarations = Declaration.split(program);
    Set<String> redefined =
        declarations.stream()
            .filter(declaration -> complaints.stream().anyMatch(c -> isAbout(c, declaration)))
            .flatMap(declaration -> declaration.functionName().stream())
            .filter(name -> !name.equals("main") && !name.startsWith(Names.RENAMED))
            .collect(Collectors.toSet());
    Set<String> hidden = new HashSet<>();
    List<Token> renamed = new ArrayList<>();
    for (Declaration declaration : declarations) {
      declaration.functionName().filter(redefined::contains).ifPresent(hidden::add);
      List<Token> tokens = declaration.tokens();
      for (int i = 0; i < tokens.size(); i++) {
        Token token = tokens.get(i);
        boolean function = Token.at(tokens, i + 1).is("(") && !Token.at(tokens, i - 1).is(".");
        renamed.add(
            function && hidden.contains(token.text())
                ? token.withText(Names.RENAMED + token.text())
                : token);
      }
    }
    return renamed;
  }

  private static boolean isAbout(String error, Declaration function) {
    return function.tokens().stream()
        .takeWhile(token -> !token.is("{"))
        .anyMatch(token -> error.startsWith(token.place() + ":"));
  }
}
