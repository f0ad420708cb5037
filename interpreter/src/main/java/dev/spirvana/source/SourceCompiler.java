package dev.spirvana.source;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.error.UnsupportedFeatureException;
import java.util.List;
import java.util.ServiceLoader;

/**
 * Compiles shader source to SPIR-V. Implementations are safe to share between threads, and report a
 * bad source with an {@link InvalidInputException} that names the user's file and line.
 */
public interface SourceCompiler {
  /** Compiles a whole shader. */
  CompiledSource compile(Source source, CompileOptions options);

  /**
   * The functions that a source and its includes define, in order. The source needs neither {@code
   * main} nor {@code #version}.
   */
  List<FunctionSignature> functions(Source source, CompileOptions options);

  /**
   * Compiles a module whose entry point calls one of the source's {@link #functions}.
   *
   * <p>Argument {@code i} is the Private variable named {@link FunctionSignature#argumentVariable}:
   * write it before the entry point runs, and read it afterwards if the parameter is {@code out} or
   * {@code inout}. An argument of an opaque type, such as a sampler, is a uniform of that name. The
   * result is the Private variable {@link FunctionSignature#RESULT_VARIABLE}. A source of no
   * particular stage becomes a fragment shader.
   */
  CompiledSource compileCall(Source source, CompileOptions options, FunctionSignature function);

  /** The compiler on the class path. */
  static SourceCompiler installed() {
    return ServiceLoader.load(SourceCompiler.class, SourceCompiler.class.getClassLoader())
        .findFirst()
        .orElseThrow(() ->
            new UnsupportedFeatureException(
                "GLSL and HLSL need a compiler: add the dependency"
                    + " dev.spirvana:spirvana-glsl, or load SPIR-V"));
  }
}
