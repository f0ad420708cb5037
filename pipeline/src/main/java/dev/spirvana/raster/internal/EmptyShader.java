package dev.spirvana.raster.internal;

import dev.spirvana.program.Bindings;
import dev.spirvana.raster.ShaderStage;
import dev.spirvana.semantics.Loader;
import dev.spirvana.spirv.Binary;

/** A shader that does nothing, for draws of depth and stencil alone. */
final class EmptyShader {
  private static final int[] WORDS = {
    Binary.MAGIC,
    0x10000,
    0,
    5,
    0,
    0x2_0011,
    1, // OpCapability Shader
    0x3_000e,
    0,
    1, // OpMemoryModel Logical GLSL450
    0x5_000f,
    4,
    3,
    0x6e69616d,
    0, // OpEntryPoint Fragment %3 "main"
    0x3_0010,
    3,
    7, // OpExecutionMode %3 OriginUpperLeft
    0x2_0013,
    1, // %1 = OpTypeVoid
    0x3_0021,
    2,
    1, // %2 = OpTypeFunction %1
    0x5_0036,
    1,
    3,
    0,
    2, // %3 = OpFunction %1 None %2
    0x2_00f8,
    4, // %4 = OpLabel
    0x1_00fd, // OpReturn
    0x1_0038, // OpFunctionEnd
  };

  static final ShaderStage STAGE =
      new ShaderStage(
          Loader.load("the empty fragment shader", Binary.of(WORDS)).entryPoints().get(0),
          new Bindings());

  private EmptyShader() {}
}
