package dev.spirvana.conformance.random;

import java.util.ArrayList;
import java.util.List;

/**
 * Random compute shaders that end, and whose results do not depend on the order of invocations.
 * Binding 0 is read; bindings 1 to 3 are written.
 */
final class RandomShader {
  static final int INPUT_WORDS = 1024;

  /** The most invocations that a dispatch may have, along x alone. */
  static final int MOST_INVOCATIONS = 2048;

  private static final String SUBGROUP_CAPABILITIES =
      """
      OpCapability GroupNonUniformArithmetic
      OpCapability GroupNonUniformBallot
      OpCapability GroupNonUniformClustered
      OpCapability GroupNonUniformQuad
      OpCapability GroupNonUniformShuffle
      OpCapability GroupNonUniformShuffleRelative
      OpCapability GroupNonUniformVote
      """;

  private static final String DECLARATIONS =
      """
      OpCapability Shader
      OpCapability Int8
      OpCapability Int16
      OpCapability Int64
      OpCapability Float16
      OpCapability Float64
      OpCapability StorageBuffer8BitAccess
      OpExtension "SPV_KHR_8bit_storage"
      %glsl = OpExtInstImport "GLSL.std.450"
      OpMemoryModel Logical GLSL450
      OpEntryPoint GLCompute %main "main" %globalId %groupId %localIndex
      OpExecutionMode %main LocalSize SIZE 1 1
      OpDecorate %globalId BuiltIn GlobalInvocationId
      OpDecorate %groupId BuiltIn WorkgroupId
      OpDecorate %localIndex BuiltIn LocalInvocationIndex
      OpDecorate %uints ArrayStride 4
      OpDecorate %uchars ArrayStride 1
      OpDecorate %Words Block
      OpDecorate %Bytes Block
      OpMemberDecorate %Words 0 Offset 0
      OpMemberDecorate %Bytes 0 Offset 0
      OpDecorate %input NonWritable
      OpDecorate %input DescriptorSet 0
      OpDecorate %output DescriptorSet 0
      OpDecorate %counters DescriptorSet 0
      OpDecorate %bytes DescriptorSet 0
      OpDecorate %input Binding 0
      OpDecorate %output Binding 1
      OpDecorate %counters Binding 2
      OpDecorate %bytes Binding 3
      %void = OpTypeVoid
      %bool = OpTypeBool
      %uchar = OpTypeInt 8 0
      %ushort = OpTypeInt 16 0
      %uint = OpTypeInt 32 0
      %ulong = OpTypeInt 64 0
      %half = OpTypeFloat 16
      %float = OpTypeFloat 32
      %double = OpTypeFloat 64
      %vec3 = OpTypeVector %float 3
      %uvec3 = OpTypeVector %uint 3
      %uvec4 = OpTypeVector %uint 4
      %uints = OpTypeRuntimeArray %uint
      %uchars = OpTypeRuntimeArray %uchar
      %Words = OpTypeStruct %uints
      %Bytes = OpTypeStruct %uchars
      %size = OpConstant %uint SIZE
      %three = OpConstant %uint 3
      %row = OpConstantComposite %uvec4 %three %size %size %three
      %empty = OpConstantNull %uvec4
      %Table = OpTypeArray %uvec4 %three
      %rows = OpConstantComposite %Table %row %empty %row
      %Shared = OpTypeArray %uint %size
      %Input_uint = OpTypePointer Input %uint
      %Input_uvec3 = OpTypePointer Input %uvec3
      %Function_uint = OpTypePointer Function %uint
      %Private_uint = OpTypePointer Private %uint
      %Private_Table = OpTypePointer Private %Table
      %Workgroup_uint = OpTypePointer Workgroup %uint
      %Workgroup_Shared = OpTypePointer Workgroup %Shared
      %StorageBuffer_uint = OpTypePointer StorageBuffer %uint
      %StorageBuffer_uchar = OpTypePointer StorageBuffer %uchar
      %StorageBuffer_Words = OpTypePointer StorageBuffer %Words
      %StorageBuffer_Bytes = OpTypePointer StorageBuffer %Bytes
      %action = OpTypeFunction %void
      %helper = OpTypeFunction %uint %uint %Function_uint
      %globalId = OpVariable %Input_uvec3 Input
      %groupId = OpVariable %Input_uvec3 Input
      %localIndex = OpVariable %Input_uint Input
      %input = OpVariable %StorageBuffer_Words StorageBuffer
      %output = OpVariable %StorageBuffer_Words StorageBuffer
      %counters = OpVariable %StorageBuffer_Words StorageBuffer
      %bytes = OpVariable %StorageBuffer_Bytes StorageBuffer
      %shared = OpVariable %Workgroup_Shared Workgroup
      %table = OpVariable %Private_Table Private %rows
      """;

  private static final String ARRAY =
      """
      %length# = OpConstant %uint #
      %array# = OpTypeArray %uint %length#
      %zeros# = OpConstantNull %array#
      %Function_array# = OpTypePointer Function %array#
      %Private_array# = OpTypePointer Private %array#
      %private# = OpVariable %Private_array# Private %zeros#
      """;

  private RandomShader() {}

  /** The SPIR-V 1.3 assembly of the shader that a seed stands for. */
  static String assembly(long seed) {
    Assembly out = new Assembly(seed);
    Features features = Features.choose(out);
    List<String> helpers = new ArrayList<>();
    while (helpers.size() < features.functions()) {
      String id = out.newId();
      new FunctionWriter(out, features, id, helpers).write();
      helpers.add(id);
    }
    new FunctionWriter(out, features, "%main", helpers).write();
    StringBuilder text = new StringBuilder("; SPIR-V\n; Version: 1.3\n");
    text.append(features.subgroups() ? SUBGROUP_CAPABILITIES : "");
    text.append(DECLARATIONS.replace("SIZE", String.valueOf(features.workgroupSize())));
    Accesses.LENGTHS.forEach(length -> text.append(ARRAY.replace("#", length.toString())));
    return text.append(out.text()).toString();
  }
}
