package dev.spirvana.glsl;

import dev.spirvana.error.InvalidInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Takes initializers off loose uniforms, where shaderc would drop them, and has shaderc fold them:
 * each becomes a constant, which a second module stores into a variable of a known name.
 */
final class UniformInitializers {
  private static final String CONSTANT = "spirvana_initial_";
  private static final String PROBE = "spirvana_probe_";

  private final List<Token> rewritten = new ArrayList<>();
  private final List<Token> probes = new ArrayList<>();

  UniformInitializers(List<Token> tokens) {
    for (Declaration declaration : Declaration.split(tokens)) {
      if (declaration.has("uniform") && declaration.has("=") && !declaration.has("struct")) {
        rewrite(declaration.tokens());
      } else {
        rewritten.addAll(declaration.tokens());
      }
    }
  }

  /** The source without initializers on its uniforms. */
  List<Token> tokens() {
    return rewritten;
  }

  /** What to append to {@link #tokens} for a module that {@link #values} can read. */
  List<Token> probes() {
    return probes;
  }

  static Map<String, Object> values(int[] probedModule) {
    return new StoredConstants(probedModule).ofVariablesNamed(PROBE);
  }

  private void rewrite(List<Token> declaration) {
    List<Token> statement = Tokens.split(declaration, ";").get(0);
    List<Token> afterQualifiers =
        Declaration.unqualified(Tokens.split(statement, "uniform").get(1));
    List<Token> type = List.of();
    for (List<Token> declarator : Tokens.split(afterQualifiers, ",")) {
      List<List<Token>> sides = Tokens.split(declarator, "=");
      List<Token> left = new ArrayList<>(type);
      left.addAll(sides.get(0));
      Declaration.Variable variable = Declaration.Variable.of(left);
      Token place = Token.at(declarator, 0);
      String name =
          variable
              .name()
              .orElseThrow(() ->
                  new InvalidInputException(place.place() + ": a uniform needs a type and a name"));
      type = Tokens.split(left, name).get(0);
      String sized = variable.type().replace("[]", "[" + CONSTANT + name + ".length()]");
      if (sides.size() > 1) {
        add(rewritten, place, "const " + variable.type() + " " + CONSTANT + name + " =");
        rewritten.addAll(sides.get(1));
        add(rewritten, place, ";");
        add(probes, place, sized + " " + PROBE + name + " = " + CONSTANT + name + ";");
      }
      add(rewritten, place, "uniform " + sized + " " + name + ";");
    }
  }

  private static void add(List<Token> target, Token place, String code) {
    Tokens.generated(code).forEach(token -> target.add(place.withText(token.text())));
  }
}
