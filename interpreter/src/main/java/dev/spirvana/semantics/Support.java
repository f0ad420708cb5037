package dev.spirvana.semantics;

import dev.spirvana.error.UnsupportedFeatureException;
import dev.spirvana.source.Stage;
import dev.spirvana.spirv.Binary;
import dev.spirvana.spirv.Capability;
import dev.spirvana.spirv.ExecutionModel;
import dev.spirvana.spirv.Instruction;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The capabilities and extensions that a module may declare. */
public final class Support {
  public static final Set<String> CAPABILITIES =
      words(
          """
          Matrix Shader Geometry Tessellation Float16 Float64 Int8 Int16 Int64 Int64Atomics Int64ImageEXT
          TessellationPointSize GeometryPointSize ClipDistance CullDistance SampleRateShading InterpolationFunction
          DerivativeControl DrawParameters DeviceGroup MultiView MultiViewport ShaderLayer ShaderViewportIndex
          ShaderViewportIndexLayerEXT StencilExportEXT SampleMaskPostDepthCoverage DemoteToHelperInvocation
          FragmentShaderSampleInterlockEXT FragmentShaderPixelInterlockEXT QuadControlKHR
          ComputeDerivativeGroupQuadsKHR ComputeDerivativeGroupLinearKHR
          ImageGatherExtended StorageImageMultisample ImageCubeArray ImageRect SampledRect InputAttachment MinLod
          Sampled1D Image1D SampledCubeArray SampledBuffer ImageBuffer ImageMSArray ImageQuery
          StorageImageExtendedFormats StorageImageReadWithoutFormat StorageImageWriteWithoutFormat
          ShaderNonUniform RuntimeDescriptorArray UniformDecoration
          UniformBufferArrayDynamicIndexing SampledImageArrayDynamicIndexing StorageBufferArrayDynamicIndexing
          StorageImageArrayDynamicIndexing InputAttachmentArrayDynamicIndexing UniformTexelBufferArrayDynamicIndexing
          StorageTexelBufferArrayDynamicIndexing UniformBufferArrayNonUniformIndexing SampledImageArrayNonUniformIndexing
          StorageBufferArrayNonUniformIndexing StorageImageArrayNonUniformIndexing InputAttachmentArrayNonUniformIndexing
          UniformTexelBufferArrayNonUniformIndexing StorageTexelBufferArrayNonUniformIndexing
          GroupNonUniform GroupNonUniformVote GroupNonUniformArithmetic GroupNonUniformBallot GroupNonUniformShuffle
          GroupNonUniformShuffleRelative GroupNonUniformClustered GroupNonUniformQuad GroupNonUniformRotateKHR
          SubgroupBallotKHR SubgroupVoteKHR
          StorageBuffer16BitAccess UniformAndStorageBuffer16BitAccess StoragePushConstant16 StorageInputOutput16
          StorageBuffer8BitAccess UniformAndStorageBuffer8BitAccess StoragePushConstant8
          WorkgroupMemoryExplicitLayoutKHR WorkgroupMemoryExplicitLayout8BitAccessKHR WorkgroupMemoryExplicitLayout16BitAccessKHR
          VariablePointers VariablePointersStorageBuffer PhysicalStorageBufferAddresses
          VulkanMemoryModel VulkanMemoryModelDeviceScope
          AtomicFloat32AddEXT AtomicFloat64AddEXT AtomicFloat32MinMaxEXT AtomicFloat64MinMaxEXT
          DenormPreserve DenormFlushToZero SignedZeroInfNanPreserve RoundingModeRTE RoundingModeRTZ FloatControls2 FMAKHR
          DotProduct DotProductInputAll DotProductInput4x8Bit DotProductInput4x8BitPacked
          BitInstructions ExpectAssumeKHR ReplicatedCompositesEXT OptNoneEXT
          """);

  public static final Set<String> EXTENSIONS =
      words(
          """
          SPV_KHR_16bit_storage SPV_KHR_8bit_storage SPV_KHR_bit_instructions SPV_KHR_compute_shader_derivatives
          SPV_KHR_device_group SPV_KHR_expect_assume SPV_KHR_float_controls SPV_KHR_float_controls2 SPV_KHR_fma
          SPV_KHR_integer_dot_product SPV_KHR_maximal_reconvergence SPV_KHR_multiview SPV_KHR_no_integer_wrap_decoration
          SPV_KHR_non_semantic_info SPV_KHR_physical_storage_buffer SPV_KHR_post_depth_coverage SPV_KHR_quad_control
          SPV_KHR_relaxed_extended_instruction SPV_KHR_shader_ballot SPV_KHR_shader_draw_parameters
          SPV_KHR_storage_buffer_storage_class SPV_KHR_subgroup_rotate SPV_KHR_subgroup_uniform_control_flow
          SPV_KHR_subgroup_vote SPV_KHR_terminate_invocation SPV_KHR_variable_pointers SPV_KHR_vulkan_memory_model
          SPV_KHR_workgroup_memory_explicit_layout
          SPV_EXT_demote_to_helper_invocation SPV_EXT_descriptor_indexing SPV_EXT_fragment_shader_interlock
          SPV_EXT_optnone SPV_EXT_physical_storage_buffer SPV_EXT_replicated_composites SPV_EXT_shader_atomic_float_add
          SPV_EXT_shader_atomic_float_min_max SPV_EXT_shader_image_int64 SPV_EXT_shader_stencil_export
          SPV_EXT_shader_viewport_index_layer SPV_AMD_shader_early_and_late_fragment_tests
          SPV_GOOGLE_decorate_string SPV_GOOGLE_hlsl_functionality1 SPV_GOOGLE_user_type
          """);

  private Support() {}

  private static Set<String> words(String text) {
    return Collections.unmodifiableSet(
        new TreeSet<>(List.of(text.replace('\n', ' ').strip().split(" ", -1))));
  }

  /** Refuses a module by the name of the first thing that it declares and Spirvana lacks. */
  static void check(Binary binary) {
    for (Instruction in : binary.instructions()) {
      switch (in.op()) {
        case Capability -> require(CAPABILITIES, "capability", Capability.of(in.operand(0)).name());
        case Extension -> require(EXTENSIONS, "extension", in.string(0));
        case EntryPoint -> Stage.of(ExecutionModel.of(in.operand(0)));
        default -> {}
      }
    }
  }

  private static void require(Set<String> supported, String kind, String name) {
    if (!supported.contains(name)) {
      throw new UnsupportedFeatureException("the " + kind + " " + name + " is not supported");
    }
  }
}
