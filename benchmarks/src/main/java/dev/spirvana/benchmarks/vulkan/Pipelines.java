package dev.spirvana.benchmarks.vulkan;

import static org.lwjgl.vulkan.VK10.VK_NULL_HANDLE;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_BIND_POINT_COMPUTE;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_BIND_POINT_GRAPHICS;
import static org.lwjgl.vulkan.VK10.VK_SHADER_STAGE_COMPUTE_BIT;
import static org.lwjgl.vulkan.VK10.VK_SHADER_STAGE_FRAGMENT_BIT;
import static org.lwjgl.vulkan.VK10.VK_SHADER_STAGE_VERTEX_BIT;
import static org.lwjgl.vulkan.VK10.vkCreateComputePipelines;
import static org.lwjgl.vulkan.VK10.vkCreateGraphicsPipelines;
import static org.lwjgl.vulkan.VK10.vkCreateShaderModule;

import dev.spirvana.conformance.internal.script.Command;
import dev.spirvana.conformance.internal.script.PipelineSpec;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.semantics.Loader;
import dev.spirvana.source.Stage;
import dev.spirvana.spirv.Binary;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.VkComputePipelineCreateInfo;
import org.lwjgl.vulkan.VkGraphicsPipelineCreateInfo;
import org.lwjgl.vulkan.VkPipelineShaderStageCreateInfo;
import org.lwjgl.vulkan.VkShaderModuleCreateInfo;

/** A script's pipelines, each built once. */
final class Pipelines {
  private static final Map<Stage, Integer> STAGES =
      Map.of(
          Stage.VERTEX,
          VK_SHADER_STAGE_VERTEX_BIT,
          Stage.FRAGMENT,
          VK_SHADER_STAGE_FRAGMENT_BIT,
          Stage.COMPUTE,
          VK_SHADER_STAGE_COMPUTE_BIT);

  private final Gpu gpu;
  private final Resources resources;
  private final Map<Object, Built> built = new HashMap<>();
  private long nanos;

  record Built(int bindPoint, long handle, Descriptors descriptors) {}

  Pipelines(Gpu gpu, Resources resources) {
    this.gpu = gpu;
    this.resources = resources;
  }

  /** The time that the driver has spent on shader modules and pipelines. */
  long nanos() {
    return nanos;
  }

  /** In Vulkan, a draw's topology and vertex layout belong to its pipeline. */
  Built of(Command.Run run) {
    Object key =
        run instanceof Command.Draw draw
            ? List.of(draw.pipeline(), draw.topology(), draw.vertices())
            : run.pipeline();
    return built.computeIfAbsent(key, _ -> build(run));
  }

  private long timed(ToIntFunction<long[]> call) {
    long start = System.nanoTime();
    long handle = Gpu.create(call);
    nanos += System.nanoTime() - start;
    return handle;
  }

  private Built build(Command.Run run) {
    PipelineSpec spec = run.pipeline();
    try (MemoryStack stack = MemoryStack.stackPush()) {
      VkPipelineShaderStageCreateInfo.Buffer stages =
          VkPipelineShaderStageCreateInfo.calloc(spec.shaders.size(), stack);
      List<EntryPoint> entries = new ArrayList<>();
      for (PipelineSpec.Attached attached : spec.shaders.values()) {
        Integer stage = STAGES.get(attached.stage());
        if (stage == null || !attached.specialization().isEmpty()) {
          throw DriverPlayer.unsupported(
              stage == null ? "a " + attached.stage().label() + " shader" : "SPECIALIZE");
        }
        int[] words = attached.shader().spirv().get();
        entries.addAll(Loader.load(attached.shader().name(), Binary.of(words)).entryPoints());
        stages
            .get()
            .sType$Default()
            .stage(stage)
            .module(module(stack, words))
            .pName(stack.UTF8(attached.entryPoint()));
      }
      stages.flip();
      Descriptors descriptors = Descriptors.of(gpu, resources, spec, entries);
      if (run instanceof Command.Draw draw) {
        VkGraphicsPipelineCreateInfo.Buffer info =
            GraphicsState.of(stack, draw).pStages(stages).layout(descriptors.layout());
        return new Built(
            VK_PIPELINE_BIND_POINT_GRAPHICS,
            timed(out -> vkCreateGraphicsPipelines(gpu.device, VK_NULL_HANDLE, info, null, out)),
            descriptors);
      }
      VkComputePipelineCreateInfo.Buffer info =
          VkComputePipelineCreateInfo.calloc(1, stack)
              .sType$Default()
              .stage(stages.get(0))
              .layout(descriptors.layout());
      return new Built(
          VK_PIPELINE_BIND_POINT_COMPUTE,
          timed(out -> vkCreateComputePipelines(gpu.device, VK_NULL_HANDLE, info, null, out)),
          descriptors);
    }
  }

  private long module(MemoryStack stack, int[] words) {
    ByteBuffer code = MemoryUtil.memAlloc(4 * words.length);
    try {
      code.asIntBuffer().put(words);
      VkShaderModuleCreateInfo info =
          VkShaderModuleCreateInfo.calloc(stack).sType$Default().pCode(code);
      return timed(out -> vkCreateShaderModule(gpu.device, info, null, out));
    } finally {
      MemoryUtil.memFree(code);
    }
  }
}
