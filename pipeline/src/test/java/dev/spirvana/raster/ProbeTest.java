package dev.spirvana.raster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spirvana.batch.Batch;
import dev.spirvana.program.Program;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.Image;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProbeTest {
  private static final class Recorder implements Probe {
    private final Target target;
    private final List<Event> events = new ArrayList<>();
    private final List<Long> announced = new ArrayList<>();
    private int lane = -1;

    Recorder(Target target) {
      this.target = target;
    }

    @Override
    public Target target() {
      return target;
    }

    @Override
    public void beforeBatch(Program program, Batch batch, int watched, long primitive) {
      announced.add(primitive);
      lane = watched;
    }

    @Override
    public void record(Event event) {
      events.add(event);
    }
  }

  @Test
  void tellsWhatEachPrimitiveDidToAPixel() {
    List<float[]> vertices = new ArrayList<>(Scenes.cover(-1));
    vertices.addAll(List.of(Scenes.at(0, 0), Scenes.at(1, 0), Scenes.at(0, 1)));
    vertices.addAll(Scenes.cover(0.5, 0.25));
    vertices.addAll(List.of(Scenes.at(0, 0), Scenes.at(0, 1), Scenes.at(1, 0)));
    vertices.addAll(Scenes.cover(0.75));
    vertices.addAll(Scenes.cover(0.25, 0));
    Rasterization culling =
        Rasterization.DEFAULT.withCulling(
            Rasterization.CullMode.BACK, Rasterization.FrontFace.COUNTER_CLOCKWISE);
    Recorder probe = new Recorder(new Probe.Pixel(1, 2, 0, 0));
    Scenes.pipeline(
            Scenes.state().depth(DepthState.LESS).rasterization(culling),
            Scenes.COLOR.replace("= color", "= color; if (color.r == 0) discard"))
        .draw(
            Framebuffer.of(
                new Image(Format.R32_SFLOAT, 8, 8), Scenes.depth(Format.D32_SFLOAT, 8, 8, 1)),
            Scenes.mesh(vertices),
            probe);
    assertThat(probe.events.stream().map(event -> event.outcome().name()))
        .containsExactly(
            "CLIPPED", "CULLED", "WRITTEN", "NOT_COVERED", "DEPTH_FAILED", "DISCARDED");
    assertThat(probe.announced).containsExactly(2L, 4L, 5L);
    assertThat(probe.events.get(2).before())
        .isEqualTo(new Probe.Contents(Map.of(0, List.of(0.0, 0.0, 0.0, 1.0)), 1, -1));
    assertThat(probe.events.get(2).after())
        .isEqualTo(new Probe.Contents(Map.of(0, List.of(0.25, 0.0, 0.0, 1.0)), 0.5f, -1));
    assertThat(probe.events.get(4).depth()).isEqualTo(0.75f);
  }

  @Test
  void blamesTheScissor() {
    Recorder probe = new Recorder(new Probe.Pixel(1, 2, 0, 0));
    Scenes.pipeline(Scenes.state().scissors(new Scissor(4, 4, 4, 4)), Scenes.COLOR)
        .draw(Framebuffer.empty(8, 8), Scenes.mesh(Scenes.cover(0)), probe);
    assertThat(probe.events)
        .extracting(Probe.Event::outcome)
        .containsExactly(Probe.Outcome.SCISSORED);
  }

  @Test
  void leavesThePictureAsItWasAndNumbersPrimitivesThroughJobs() {
    GraphicsPipeline pipeline =
        Scenes.pipeline(Scenes.state().depth(DepthState.LESS), Scenes.COLOR);
    Draw draw = Scenes.mesh(Scenes.soup(5, 2500, 0.2));
    Image plain = new Image(Format.R32_SFLOAT, 32, 32);
    Image probed = new Image(Format.R32_SFLOAT, 32, 32);
    Recorder probe = new Recorder(new Probe.Pixel(20, 9, 0, 0));
    pipeline.draw(Framebuffer.of(plain, Scenes.depth(Format.D32_SFLOAT, 32, 32, 1)), draw);
    pipeline.draw(Framebuffer.of(probed, Scenes.depth(Format.D32_SFLOAT, 32, 32, 1)), draw, probe);
    assertThat(probed.words()).isEqualTo(plain.words());
    assertThat(probe.events.stream().mapToInt(event -> (int) event.primitive()).toArray())
        .isEqualTo(IntStream.range(0, 2500).toArray());
    assertThat(probe.events.get(2499).after().colors())
        .containsEntry(
            0, List.of((double) Scenes.floats(plain.readPacked(0))[9 * 32 + 20], 0.0, 0.0, 1.0));
  }

  @Test
  void findsTheLaneOfAVertex() {
    Recorder probe = new Recorder(new Probe.Vertex(1, 6));
    Scenes.pipeline(Scenes.state(), Scenes.COLOR)
        .draw(Framebuffer.empty(1, 1), Scenes.mesh(Scenes.cover(0)).withInstances(5, 3), probe);
    assertThat(probe.announced).containsExactly(-1L);
    assertThat(probe.lane).isEqualTo(4);
  }
}
