package dev.spirvana.debugger.info;

import dev.spirvana.model.ShaderFunction;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.spirv.Disassembler;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import java.util.LinkedHashMap;
import java.util.Map;

/** Guesses the variables in scope from OpName and from where they are used, for want of scopes. */
public final class NamedLocals {
  /** An id, and the indexes of the first and the last instruction that use it. */
  private record Span(int id, int first, int last) {}

  private final ShaderModule module;
  private final Map<Integer, Span> spans = new LinkedHashMap<>();

  public NamedLocals(ShaderModule module, ShaderFunction function) {
    this.module = module;
    function
        .parameters()
        .forEach(in -> spans.put(in.result(), new Span(in.result(), 0, Integer.MAX_VALUE)));
    for (Instruction in : function.instructions()) {
      if (in.op() == Op.Variable) {
        spans.put(
            in.result(), new Span(in.result(), in.count() > 1 ? in.index() : Integer.MAX_VALUE, 0));
      } else if (!module.isInert(in)) {
        in.forEachId(id -> use(id, in));
      }
    }
  }

  private void use(int id, Instruction in) {
    // glslang passes each argument in a variable of its own, which it calls "param".
    if (in.op() == Op.FunctionCall && module.name(id).equals("param")) {
      spans.remove(id);
    }
    spans.computeIfPresent(
        id,
        (_, span) ->
            new Span(id, Math.min(span.first(), in.index()), Math.max(span.last(), in.index())));
  }

  /**
   * The ids of the variables that code before an instruction has used, by name. Of several with one
   * name, the latest that is still in use wins.
   */
  public Map<String, Integer> at(Instruction in, Disassembler disassembler) {
    Map<String, Span> chosen = new LinkedHashMap<>();
    for (Span span : spans.values()) {
      if (span.first() < in.index()) {
        String name = module.name(span.id());
        chosen.merge(
            name.isEmpty() ? disassembler.name(span.id()) : name,
            span,
            (earlier, later) ->
                earlier.last() >= in.index() && later.last() < in.index() ? earlier : later);
      }
    }
    Map<String, Integer> ids = new LinkedHashMap<>();
    chosen.forEach((name, span) -> ids.put(name, span.id()));
    return ids;
  }
}
