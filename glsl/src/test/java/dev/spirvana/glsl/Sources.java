package dev.spirvana.glsl;

import dev.spirvana.source.CompileOptions;
import dev.spirvana.source.CompiledSource;
import dev.spirvana.source.Source;
import dev.spirvana.source.SourceCompiler;
import dev.spirvana.spirv.Binary;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Short ways to compile and to look at the result. */
final class Sources {
  static final SourceCompiler COMPILER = SourceCompiler.installed();

  private Sources() {}

  static CompiledSource compile(String name, String text) {
    return compile(name, text, CompileOptions.DEFAULTS);
  }

  static CompiledSource compile(String name, String text, CompileOptions options) {
    return COMPILER.compile(new Source(name, text), options);
  }

  static CompileOptions including(Map<String, String> files) {
    return CompileOptions.DEFAULTS.withIncludes((path, includer) ->
        Optional.ofNullable(files.get(path)).map(text -> new Source(path, text)));
  }

  static List<Instruction> all(CompiledSource compiled, Op op) {
    return Binary.of(compiled.words()).instructions().stream()
        .filter(instruction -> instruction.op() == op)
        .toList();
  }

  /** The names of the module's variables, functions, types and members. */
  static List<String> names(CompiledSource compiled) {
    return Stream.concat(
            all(compiled, Op.Name).stream().map(name -> name.string(1)),
            all(compiled, Op.MemberName).stream().map(name -> name.string(2)))
        .toList();
  }
}
