package dev.spirvana.raster;

import dev.spirvana.device.Device;
import dev.spirvana.program.Executable;
import dev.spirvana.raster.internal.Renderer;
import dev.spirvana.source.Stage;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Shaders, their resources and fixed-function state, ready for any number of draws. Threads may
 * share it.
 */
public final class GraphicsPipeline {
  private final Renderer renderer;
  private final PipelineState state;

  /**
   * Links the stages, in any order. Without a fragment shader, only depth and stencil are drawn.
   * Making a pipeline again with other resources is cheap, because the device keeps its programs.
   *
   * @param messages gets the lines of {@code debugPrintf}, from any thread
   */
  public GraphicsPipeline(
      Device device, List<ShaderStage> stages, PipelineState state, Consumer<String> messages) {
    this.renderer = new Renderer(device, stages, state, messages);
    this.state = state;
  }

  /** Draws, and waits for the result. */
  public DrawStatistics draw(Framebuffer target, Draw draw) {
    return renderer.draw(target, draw, null);
  }

  /**
   * Gives the same picture as the draws one after another. Many small ones are several times
   * quicker so, as they share threads and batches, unless a shader writes memory, prints, works in
   * subgroups or reads the target.
   */
  public DrawStatistics draw(Framebuffer target, List<Draw> draws) {
    return renderer.draw(target, draws);
  }

  /**
   * Draws the same picture on one thread, and tells a probe what happens to its pixel or vertex.
   */
  public DrawStatistics draw(Framebuffer target, Draw draw, Probe probe) {
    probe.beforeDraw(target, state);
    return renderer.draw(target, draw, probe);
  }

  /**
   * Runs the fragment shader alone, on every pixel within the first scissor, at a depth of 0. The
   * pipeline needs no other stage.
   */
  public DrawStatistics fill(Framebuffer target, Varyings varyings) {
    return renderer.fill(target, varyings, null);
  }

  /** Like {@link #fill(Framebuffer, Varyings)}, on one thread and with a probe. */
  public DrawStatistics fill(Framebuffer target, Varyings varyings, Probe probe) {
    probe.beforeDraw(target, state);
    return renderer.fill(target, varyings, probe);
  }

  /** The code of each stage that the latest draw ran, in the order of the stages. */
  public Map<Stage, Executable> executables() {
    return renderer.executables();
  }
}
