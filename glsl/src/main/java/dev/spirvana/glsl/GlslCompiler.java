package dev.spirvana.glsl;

import dev.spirvana.source.CompileOptions;
import dev.spirvana.source.CompiledSource;
import dev.spirvana.source.FunctionSignature;
import dev.spirvana.source.Source;
import dev.spirvana.source.SourceCompiler;
import java.util.List;

/** The {@link SourceCompiler} service, for GLSL in its common dialects and for HLSL. */
public final class GlslCompiler implements SourceCompiler {
  @Override
  public CompiledSource compile(Source source, CompileOptions options) {
    return CompilerThreads.run(source, () -> new Compilation(source, options).shader());
  }

  @Override
  public List<FunctionSignature> functions(Source source, CompileOptions options) {
    return CompilerThreads.run(source, () -> new Compilation(source, options).functions());
  }

  @Override
  public CompiledSource compileCall(
      Source source, CompileOptions options, FunctionSignature function) {
    return CompilerThreads.run(source, () -> new Compilation(source, options).call(function));
  }
}
