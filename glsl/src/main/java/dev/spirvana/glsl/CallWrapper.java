package dev.spirvana.glsl;

import dev.spirvana.source.FunctionSignature;
import dev.spirvana.source.FunctionSignature.Parameter;
import java.util.ArrayList;
import java.util.List;

/** Replaces a source's entry point with one that calls a chosen function. */
final class CallWrapper {
  private CallWrapper() {}

  static List<Token> wrap(List<Token> tokens, FunctionSignature function) {
    StringBuilder code = new StringBuilder();
    List<String> arguments = new ArrayList<>();
    for (Parameter parameter : function.parameters()) {
      String variable = FunctionSignature.argumentVariable(arguments.size());
      arguments.add(variable);
      code.append(Names.isOpaqueType(parameter.type()) ? "uniform " : "");
      code.append(parameter.type()).append(' ').append(variable).append(";\n");
    }
    String call = function.name() + "(" + String.join(", ", arguments) + ");";
    if (function.returnsValue()) {
      code.append(function.returnType())
          .append(' ')
          .append(FunctionSignature.RESULT_VARIABLE)
          .append(";\n");
      call = FunctionSignature.RESULT_VARIABLE + " = " + call;
    }
    List<Token> result = new ArrayList<>(tokens);
    result.addAll(Tokens.generated(code.toString()));
    int entryPoint = result.size() + 1;
    result.addAll(Tokens.generated("void main() { " + call + " }"));
    for (int i = 0; i < result.size(); i++) {
      if (i != entryPoint && result.get(i).is("main")) {
        result.set(i, result.get(i).withText(Names.RENAMED + "main"));
      }
    }
    return result;
  }
}
