package dev.spirvana.jit;

import dev.spirvana.ir.Bool;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.program.Bindings;
import dev.spirvana.program.Engine;
import dev.spirvana.program.Executable;
import dev.spirvana.program.Harness;
import dev.spirvana.program.Invocation;
import dev.spirvana.program.Linkage;
import dev.spirvana.program.Program;
import dev.spirvana.semantics.Loader;
import dev.spirvana.spirv.SpirvReader;
import java.util.function.Consumer;

/** A harness that computes and stores whatever a test builds, around a shader that does nothing. */
record Expressions(int lanes, Consumer<Invocation> body) implements Harness {
  @Override
  public Bool begin(Invocation invocation) {
    return invocation.builder().bool(true);
  }

  @Override
  public void end(Invocation invocation) {
    body.accept(invocation);
  }

  Executable on(Engine engine) {
    return engine.prepare(program());
  }

  Program program() {
    String empty =
        """
        OpCapability Shader
        OpMemoryModel Logical GLSL450
        OpEntryPoint GLCompute %main "main"
        %void = OpTypeVoid
        %action = OpTypeFunction %void
        %main = OpFunction %void None %action
        %start = OpLabel
        OpReturn
        OpFunctionEnd
        """;
    EntryPoint entry =
        Loader.load("empty", SpirvReader.assemble(empty, "empty")).entryPoints().get(0);
    return new Program(entry, new Linkage(entry, new Bindings()).signature(), this);
  }
}
