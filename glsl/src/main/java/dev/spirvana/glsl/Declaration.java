package dev.spirvana.glsl;

import dev.spirvana.source.FunctionSignature;
import dev.spirvana.source.FunctionSignature.Direction;
import dev.spirvana.source.FunctionSignature.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A top-level declaration, function definition or directive. */
record Declaration(List<Token> tokens) {
  private static final Set<String> PARAMETER_QUALIFIERS =
      Set.of(
          "const",
          "in",
          "out",
          "inout",
          "highp",
          "mediump",
          "lowp",
          "precise",
          "readonly",
          "writeonly",
          "coherent",
          "volatile",
          "restrict");

  /** Splits a preprocessed source. */
  static List<Declaration> split(List<Token> tokens) {
    List<Declaration> declarations = new ArrayList<>();
    int start = 0;
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      boolean body = token.is("{") && Token.at(tokens, i - 1).is(")");
      if (token.nesting() > 0) {
        i = Math.min(Tokens.closing(tokens, i), tokens.size() - 1);
      }
      if (body || token.is(";") || (token.isDirective() && i == start) || i == tokens.size() - 1) {
        declarations.add(new Declaration(tokens.subList(start, i + 1)));
        start = i + 1;
      }
    }
    return declarations;
  }

  /** Whether the word stands outside all brackets, as a qualifier, type or name does. */
  boolean has(String word) {
    return Tokens.split(tokens, word).size() > 1;
  }

  boolean mentions(String word) {
    return tokens.stream().anyMatch(token -> token.is(word));
  }

  /** Whether this is a {@code uniform} of no block and no opaque type, which Vulkan forbids. */
  boolean isLooseUniform() {
    List<Token> head = Tokens.split(tokens, "=").get(0);
    return has("uniform")
        && !has("in")
        && head.size() > 2
        && !Token.at(head, head.size() - 2).is("uniform")
        && (has("struct") || head.stream().noneMatch(token -> token.is("{")))
        && !Names.isOpaqueType(typeAfter("uniform"));
  }

  private String typeAfter(String qualifier) {
    int i = Tokens.split(tokens, qualifier).get(0).size() + 1;
    while (PARAMETER_QUALIFIERS.contains(Token.at(tokens, i).text())
        || Token.at(tokens, i).is("layout")) {
      i = tokens.get(i).is("layout") ? Tokens.closing(tokens, i + 1) + 1 : i + 1;
    }
    return Token.at(tokens, i).text();
  }

  /** Where a function's parameters would open: the first parenthesis, or past the last token. */
  private int parameterList() {
    int open = 0;
    while (open < tokens.size() && !tokens.get(open).is("(")) {
      open = tokens.get(open).is("[") ? Tokens.closing(tokens, open) + 1 : open + 1;
    }
    return open;
  }

  /** The name of the function, if this is a definition or a prototype. */
  Optional<String> functionName() {
    int open = parameterList();
    Token after = Token.at(tokens, Tokens.closing(tokens, open) + 1);
    return open >= 2 && (after.is("{") || after.is(";")) && !has("=")
        ? Optional.of(tokens.get(open - 1).text())
        : Optional.empty();
  }

  /** The function that this defines, if it defines one. */
  Optional<FunctionSignature> function() {
    int open = parameterList();
    int close = Tokens.closing(tokens, open);
    if (open < 2 || !Token.at(tokens, close + 1).is("{")) {
      return Optional.empty();
    }
    List<Parameter> parameters = new ArrayList<>();
    for (List<Token> parameter : Tokens.split(tokens.subList(open + 1, close), ",")) {
      if (!unqualified(parameter).isEmpty() && !parameter.get(0).is("void")) {
        parameters.add(parameter(parameter, parameters.size()));
      }
    }
    Token name = tokens.get(open - 1);
    String returnType = Tokens.join(unqualified(tokens.subList(0, open - 1)), "");
    return Optional.of(
        new FunctionSignature(name.text(), returnType, parameters, name.file(), name.line()));
  }

  private static Parameter parameter(List<Token> tokens, int index) {
    Set<String> words = Tokens.words(tokens);
    boolean out = words.contains("out");
    Direction direction =
        words.contains("inout") || (out && words.contains("in"))
            ? Direction.INOUT
            : out ? Direction.OUT : Direction.IN;
    Variable variable = Variable.of(unqualified(tokens));
    return new Parameter(variable.name().orElse("arg" + index), variable.type(), direction);
  }

  /** The tokens without those qualifiers that say nothing about a value's shape. */
  static List<Token> unqualified(List<Token> tokens) {
    return tokens.stream().filter(token -> !PARAMETER_QUALIFIERS.contains(token.text())).toList();
  }

  /** A type and a name, from {@code float[2] a[3]}; the type of that is {@code float[3][2]}. */
  record Variable(String type, Optional<String> name) {
    static Variable of(List<Token> tokens) {
      int name = 1;
      while (Token.at(tokens, name).is("[")) {
        name = Tokens.closing(tokens, name) + 1;
      }
      if (name >= tokens.size()) {
        return new Variable(Tokens.join(tokens, ""), Optional.empty());
      }
      String sizes =
          Tokens.join(tokens.subList(name + 1, tokens.size()), "")
              + Tokens.join(tokens.subList(1, name), "");
      return new Variable(tokens.get(0).text() + sizes, Optional.of(tokens.get(name).text()));
    }
  }
}
