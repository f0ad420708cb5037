package dev.spirvana.benchmarks.vulkan;

import static dev.spirvana.benchmarks.vulkan.Resources.number;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_UNDEFINED;
import static org.lwjgl.vulkan.VK10.VK_VERTEX_INPUT_RATE_INSTANCE;
import static org.lwjgl.vulkan.VK10.VK_VERTEX_INPUT_RATE_VERTEX;

import dev.spirvana.conformance.internal.script.Command;
import dev.spirvana.conformance.internal.script.PipelineSpec;
import dev.spirvana.raster.Blend;
import dev.spirvana.raster.DepthState;
import dev.spirvana.raster.PipelineState;
import dev.spirvana.raster.Rasterization;
import dev.spirvana.raster.Viewport;
import java.util.Map;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkGraphicsPipelineCreateInfo;
import org.lwjgl.vulkan.VkPipelineColorBlendAttachmentState;
import org.lwjgl.vulkan.VkPipelineColorBlendStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineDepthStencilStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineInputAssemblyStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineMultisampleStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineRasterizationStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineRenderingCreateInfo;
import org.lwjgl.vulkan.VkPipelineVertexInputStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineViewportStateCreateInfo;
import org.lwjgl.vulkan.VkRect2D;
import org.lwjgl.vulkan.VkVertexInputAttributeDescription;
import org.lwjgl.vulkan.VkVertexInputBindingDescription;
import org.lwjgl.vulkan.VkViewport;

/** Spells a draw's fixed-function state in Vulkan's structs. */
final class GraphicsState {
  private GraphicsState() {}

  /** All but the stages and the layout. */
  static VkGraphicsPipelineCreateInfo.Buffer of(MemoryStack stack, Command.Draw draw) {
    PipelineSpec spec = draw.pipeline();
    PipelineState state = spec.state.toBuilder(false).build();
    if (state.logicOp() != null || state.depth().bounds() != null) {
      throw DriverPlayer.unsupported("a logic operation or a depth bounds test");
    }
    int samples =
        spec.targets().stream().mapToInt(target -> target.buffer().samples()).max().orElse(1);
    DepthState depth = state.depth();
    Rasterization raster = state.rasterization();
    return VkGraphicsPipelineCreateInfo.calloc(1, stack)
        .sType$Default()
        .pNext(formats(stack, spec))
        .pVertexInputState(vertices(stack, draw.vertices()))
        .pInputAssemblyState(
            VkPipelineInputAssemblyStateCreateInfo.calloc(stack)
                .sType$Default()
                .topology(number(draw.topology()))
                .primitiveRestartEnable(state.primitiveRestart()))
        .pViewportState(viewport(stack, spec, state))
        .pRasterizationState(
            VkPipelineRasterizationStateCreateInfo.calloc(stack)
                .sType$Default()
                .polygonMode(number(raster.polygonMode()))
                .cullMode(number(raster.cullMode()))
                .frontFace(number(raster.frontFace()))
                .lineWidth(raster.lineWidth())
                .rasterizerDiscardEnable(raster.discard())
                .depthClampEnable(depth.clamp())
                .depthBiasEnable(!depth.bias().equals(DepthState.Bias.NONE))
                .depthBiasConstantFactor(depth.bias().constant())
                .depthBiasClamp(depth.bias().clamp())
                .depthBiasSlopeFactor(depth.bias().slope()))
        .pMultisampleState(
            VkPipelineMultisampleStateCreateInfo.calloc(stack)
                .sType$Default()
                .rasterizationSamples(samples))
        .pDepthStencilState(
            VkPipelineDepthStencilStateCreateInfo.calloc(stack)
                .sType$Default()
                .depthTestEnable(depth.test())
                .depthWriteEnable(depth.write())
                .depthCompareOp(number(depth.compare())))
        .pColorBlendState(blending(stack, state.blends().get(0), spec.colors.size()));
  }

  private static VkPipelineRenderingCreateInfo formats(MemoryStack stack, PipelineSpec spec) {
    if (!spec.colors.isEmpty() && spec.colors.lastKey() != spec.colors.size() - 1) {
      throw DriverPlayer.unsupported("a gap between colour locations");
    }
    int[] colors =
        spec.colors.values().stream()
            .mapToInt(target -> Resources.format(target.buffer().format()))
            .toArray();
    return VkPipelineRenderingCreateInfo.calloc(stack)
        .sType$Default()
        .colorAttachmentCount(colors.length)
        .pColorAttachmentFormats(stack.ints(colors))
        .depthAttachmentFormat(
            spec.depthStencil == null
                ? VK_FORMAT_UNDEFINED
                : Resources.format(spec.depthStencil.format()));
  }

  /** Each attribute has a binding of its own, with the number of its location. */
  private static VkPipelineVertexInputStateCreateInfo vertices(
      MemoryStack stack, Map<Integer, PipelineSpec.VertexData> vertices) {
    VkVertexInputBindingDescription.Buffer bindings =
        VkVertexInputBindingDescription.calloc(vertices.size(), stack);
    VkVertexInputAttributeDescription.Buffer attributes =
        VkVertexInputAttributeDescription.calloc(vertices.size(), stack);
    vertices.forEach((location, data) -> {
      bindings
          .get()
          .set(
              location,
              data.stride(),
              data.perInstance() ? VK_VERTEX_INPUT_RATE_INSTANCE : VK_VERTEX_INPUT_RATE_VERTEX);
      attributes.get().set(location, location, Resources.format(data.format()), data.offset());
    });
    return VkPipelineVertexInputStateCreateInfo.calloc(stack)
        .sType$Default()
        .pVertexBindingDescriptions(bindings.flip())
        .pVertexAttributeDescriptions(attributes.flip());
  }

  private static VkPipelineViewportStateCreateInfo viewport(
      MemoryStack stack, PipelineSpec spec, PipelineState state) {
    Viewport area =
        state.viewports().stream()
            .findFirst()
            .orElseGet(() -> Viewport.of(0, 0, spec.width, spec.height));
    return VkPipelineViewportStateCreateInfo.calloc(stack)
        .sType$Default()
        .viewportCount(1)
        .scissorCount(1)
        .pViewports(
            VkViewport.calloc(1, stack)
                .x(area.x())
                .y(area.y())
                .width(area.width())
                .height(area.height())
                .minDepth(area.minDepth())
                .maxDepth(area.maxDepth()))
        .pScissors(VkRect2D.calloc(1, stack).extent(extent -> extent.set(spec.width, spec.height)));
  }

  private static VkPipelineColorBlendStateCreateInfo blending(
      MemoryStack stack, Blend blend, int colors) {
    VkPipelineColorBlendAttachmentState.Buffer attachments =
        VkPipelineColorBlendAttachmentState.calloc(colors, stack);
    Blend.Equation color = blend.color();
    Blend.Equation alpha = blend.alpha();
    attachments.forEach(attachment ->
        attachment.set(
            !blend.equals(Blend.OFF.withWriteMask(blend.writeMask())),
            number(color.source()),
            number(color.destination()),
            number(color.operator()),
            number(alpha.source()),
            number(alpha.destination()),
            number(alpha.operator()),
            blend.writeMask()));
    return VkPipelineColorBlendStateCreateInfo.calloc(stack)
        .sType$Default()
        .pAttachments(attachments);
  }
}
