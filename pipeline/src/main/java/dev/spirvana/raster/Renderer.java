package dev.spirvana.raster;

import dev.spirvana.device.Device;
import dev.spirvana.error.UnsupportedFeatureException;
import dev.spirvana.program.Executable;
import dev.spirvana.source.Stage;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

final class Renderer {
  Renderer(Device device, List<ShaderStage> stages, PipelineState state, Consumer<String> messages) {}

  DrawStatistics draw(Framebuffer target, Draw draw, @Nullable Probe probe) {
    throw new UnsupportedFeatureException("drawing is not built yet");
  }

  DrawStatistics fill(Framebuffer target, Varyings varyings, @Nullable Probe probe) {
    throw new UnsupportedFeatureException("drawing is not built yet");
  }

  Map<Stage, Executable> executables() {
    return Map.of();
  }
}
