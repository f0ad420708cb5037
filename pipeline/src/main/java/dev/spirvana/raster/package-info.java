/**
 * Vulkan's graphics pipeline. A {@link dev.spirvana.raster.GraphicsPipeline} is shaders and a
 * {@link dev.spirvana.raster.PipelineState}; it runs a {@link dev.spirvana.raster.Draw} into a
 * {@link dev.spirvana.raster.Framebuffer}.
 */
@NullMarked
package dev.spirvana.raster;

import org.jspecify.annotations.NullMarked;
