package dev.spirvana.benchmarks.vulkan;

import static org.lwjgl.vulkan.VK10.VK_ATTACHMENT_LOAD_OP_CLEAR;
import static org.lwjgl.vulkan.VK10.VK_ATTACHMENT_LOAD_OP_LOAD;
import static org.lwjgl.vulkan.VK10.VK_ATTACHMENT_STORE_OP_STORE;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_LAYOUT_GENERAL;
import static org.lwjgl.vulkan.VK10.VK_INDEX_TYPE_UINT16;
import static org.lwjgl.vulkan.VK10.VK_INDEX_TYPE_UINT32;
import static org.lwjgl.vulkan.VK10.VK_SHADER_STAGE_ALL;
import static org.lwjgl.vulkan.VK10.vkCmdBindDescriptorSets;
import static org.lwjgl.vulkan.VK10.vkCmdBindIndexBuffer;
import static org.lwjgl.vulkan.VK10.vkCmdBindPipeline;
import static org.lwjgl.vulkan.VK10.vkCmdBindVertexBuffers;
import static org.lwjgl.vulkan.VK10.vkCmdDispatch;
import static org.lwjgl.vulkan.VK10.vkCmdDraw;
import static org.lwjgl.vulkan.VK10.vkCmdDrawIndexed;
import static org.lwjgl.vulkan.VK10.vkCmdPushConstants;
import static org.lwjgl.vulkan.VK12.VK_RESOLVE_MODE_AVERAGE_BIT;
import static org.lwjgl.vulkan.VK13.vkCmdBeginRendering;
import static org.lwjgl.vulkan.VK13.vkCmdEndRendering;

import dev.spirvana.conformance.internal.script.BufferSpec;
import dev.spirvana.conformance.internal.script.ClearValues;
import dev.spirvana.conformance.internal.script.Command;
import dev.spirvana.conformance.internal.script.PipelineSpec;
import dev.spirvana.resource.Buffer;
import dev.spirvana.resource.Format;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkRenderingAttachmentInfo;
import org.lwjgl.vulkan.VkRenderingInfo;

/** Records a script's commands. */
final class Recorder {
  private final Resources resources;
  private final Pipelines pipelines;
  private final Map<PipelineSpec, ClearValues> clearValues = new HashMap<>();

  Recorder(Resources resources, Pipelines pipelines) {
    this.resources = resources;
    this.pipelines = pipelines;
  }

  /** Draws in a row with one pipeline share a render pass, as they would in an application. */
  void record(VkCommandBuffer out, List<? extends Command> commands) {
    int at = 0;
    while (at < commands.size()) {
      if (at > 0) {
        Gpu.barrier(out);
      }
      if (commands.get(at) instanceof Command.Draw first) {
        Pipelines.Built pipeline = bind(out, first);
        beginPass(out, first.pipeline(), null);
        bindVertices(out, first);
        while (at < commands.size()
            && commands.get(at) instanceof Command.Draw draw
            && pipelines.of(draw).equals(pipeline)) {
          draw(out, draw);
          at++;
        }
        vkCmdEndRendering(out);
      } else {
        recordAlone(out, commands.get(at++));
      }
    }
  }

  private void recordAlone(VkCommandBuffer out, Command command) {
    switch (command) {
      case Command.Compute compute -> {
        bind(out, compute);
        vkCmdDispatch(out, compute.x(), compute.y(), compute.z());
      }
      case Command.SetClear set ->
          clearValues.put(set.pipeline(), set.change().apply(clearValues(set.pipeline())));
      case Command.Clear clear -> {
        beginPass(out, clear.pipeline(), clearValues(clear.pipeline()));
        vkCmdEndRendering(out);
      }
      default -> throw DriverPlayer.unsupported("the command on line " + command.line());
    }
  }

  private ClearValues clearValues(PipelineSpec pipeline) {
    return clearValues.getOrDefault(pipeline, ClearValues.DEFAULTS);
  }

  private Pipelines.Built bind(VkCommandBuffer out, Command.Run run) {
    Pipelines.Built pipeline = pipelines.of(run);
    long layout = pipeline.descriptors().layout();
    vkCmdBindPipeline(out, pipeline.bindPoint(), pipeline.handle());
    long[] sets = pipeline.descriptors().sets().stream().mapToLong(Long::longValue).toArray();
    if (sets.length > 0) {
      vkCmdBindDescriptorSets(out, pipeline.bindPoint(), layout, 0, sets, null);
    }
    BufferSpec constants = run.pipeline().pushConstants;
    if (constants != null) {
      vkCmdPushConstants(
          out, layout, VK_SHADER_STAGE_ALL, 0, Buffer.of(Resources.contents(constants)).words());
    }
    return pipeline;
  }

  private void bindVertices(VkCommandBuffer out, Command.Draw draw) {
    draw.vertices()
        .forEach((location, data) ->
            vkCmdBindVertexBuffers(
                out, location, new long[] {resources.buffer(data.buffer())}, new long[] {0}));
    BufferSpec indices = draw.pipeline().indices;
    if (indices != null) {
      int bits = indices.type().scalarOf(0).width();
      if (bits != 16 && bits != 32) {
        throw DriverPlayer.unsupported("an index of " + bits + " bits");
      }
      vkCmdBindIndexBuffer(
          out,
          resources.buffer(indices),
          0,
          bits == 16 ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32);
    }
  }

  private static void draw(VkCommandBuffer out, Command.Draw draw) {
    if (draw.indexed()) {
      vkCmdDrawIndexed(out, draw.count(), draw.instances(), 0, draw.first(), draw.firstInstance());
    } else {
      vkCmdDraw(out, draw.count(), draw.instances(), draw.first(), draw.firstInstance());
    }
  }

  /** Starts with the attachments' present contents, unless there are values to clear them to. */
  private void beginPass(VkCommandBuffer out, PipelineSpec spec, @Nullable ClearValues clear) {
    if (spec.resolves.size() > spec.colors.size()) {
      throw DriverPlayer.unsupported("resolving depths");
    }
    try (MemoryStack stack = MemoryStack.stackPush()) {
      VkRenderingAttachmentInfo.Buffer colors =
          VkRenderingAttachmentInfo.calloc(spec.colors.size(), stack);
      spec.colors.forEach((location, target) -> attach(colors.get(location), target, clear));
      for (int i = 0; i < spec.resolves.size(); i++) {
        colors
            .get(i)
            .resolveMode(VK_RESOLVE_MODE_AVERAGE_BIT)
            .resolveImageLayout(VK_IMAGE_LAYOUT_GENERAL)
            .resolveImageView(resources.view(spec.resolves.get(i), 0, 1));
      }
      VkRenderingInfo info =
          VkRenderingInfo.calloc(stack)
              .sType$Default()
              .layerCount(1)
              .pColorAttachments(colors)
              .renderArea(area -> area.extent().set(spec.width, spec.height));
      if (spec.depthStencil != null) {
        VkRenderingAttachmentInfo depth = VkRenderingAttachmentInfo.calloc(stack);
        attach(depth, new PipelineSpec.Target(spec.depthStencil, 0), clear);
        info.pDepthAttachment(depth);
      }
      vkCmdBeginRendering(out, info);
    }
  }

  private void attach(
      VkRenderingAttachmentInfo info, PipelineSpec.Target target, @Nullable ClearValues clear) {
    info.sType$Default()
        .imageView(resources.view(target.buffer(), target.level(), 1))
        .imageLayout(VK_IMAGE_LAYOUT_GENERAL)
        .loadOp(clear == null ? VK_ATTACHMENT_LOAD_OP_LOAD : VK_ATTACHMENT_LOAD_OP_CLEAR)
        .storeOp(VK_ATTACHMENT_STORE_OP_STORE);
    if (clear == null) {
      return;
    }
    Format format = target.buffer().format();
    if (format.hasDepth()) {
      info.clearValue().depthStencil().depth(clear.depth());
      return;
    }
    for (int i = 0; i < clear.color().size(); i++) {
      if (format.isInteger()) {
        info.clearValue().color().int32(i, clear.color().get(i).intValue());
      } else {
        info.clearValue().color().float32(i, clear.color().get(i).floatValue());
      }
    }
  }
}
