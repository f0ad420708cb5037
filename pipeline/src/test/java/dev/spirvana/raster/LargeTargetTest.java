package dev.spirvana.raster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spirvana.device.Device;
import dev.spirvana.jit.Jit;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.Image;
import dev.spirvana.source.Stage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A large target has wider batches, and draws two large triangles a row at a time. */
class LargeTargetTest {
  private static final int WIDTH = 1024;
  private static final int HEIGHT = 520;
  private static final Device DEVICE = new Device(Jit.tiered(), 2);

  private static GraphicsPipeline pipeline(PipelineState.Builder state, String statements) {
    String fragment =
        """
        #extension GL_KHR_shader_subgroup_basic : enable
        layout(location = 0) out float result;
        void main() { %s }
        """
            .formatted(statements);
    return Scenes.pipeline(
        DEVICE,
        state,
        Scenes.shader(Stage.VERTEX, Scenes.VERTEX),
        Scenes.shader(Stage.FRAGMENT, fragment));
  }

  private static List<float[]> halves(double firstDepth, double secondDepth) {
    return List.of(
        Scenes.at(-1, -1, firstDepth, 1),
        Scenes.at(-1, 1, firstDepth, 1),
        Scenes.at(1, -1, firstDepth, 1),
        Scenes.at(1, -1, secondDepth, 1),
        Scenes.at(-1, 1, secondDepth, 1),
        Scenes.at(1, 1, secondDepth, 1));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gl_FragCoord.x + gl_FragCoord.z",
        "gl_FrontFacing ? 1 : 2",
        "gl_SubgroupInvocationID"
      })
  void twoTrianglesInOneDrawEqualEachInItsOwn(String value) {
    GraphicsPipeline pipeline =
        pipeline(Scenes.state().blends(Blend.ADDITIVE), "result = " + value + ";");
    List<float[]> turned = new ArrayList<>(halves(0.5, 0.5));
    Collections.swap(turned, 3, 4);
    List<float[]> overlapping = new ArrayList<>(Scenes.cover(0.25));
    overlapping.addAll(Scenes.cover(0.25));
    for (List<float[]> vertices :
        List.of(halves(0.5, 0.5), halves(0.25, 0.75), turned, overlapping)) {
      Draw draw = Scenes.mesh(vertices);
      Image whole = new Image(Format.R32_SFLOAT, WIDTH, HEIGHT);
      Image parts = new Image(Format.R32_SFLOAT, WIDTH, HEIGHT);
      DrawStatistics first = pipeline.draw(Framebuffer.of(parts), draw.withRange(0, 3));
      DrawStatistics second = pipeline.draw(Framebuffer.of(parts), draw.withRange(3, 3));
      assertThat(pipeline.draw(Framebuffer.of(whole), draw)).isEqualTo(first.plus(second));
      assertThat(Arrays.mismatch(whole.words(), parts.words())).isEqualTo(-1);
    }
  }

  @Test
  void theHalvesOfARectangleKeepTheirOwnPrimitiveIds() {
    GraphicsPipeline pipeline = pipeline(Scenes.state(), "result = gl_PrimitiveID;");
    float[] ids = Scenes.red(pipeline, WIDTH, HEIGHT, Scenes.mesh(halves(0.5, 0.5)));
    assertThat(ids[HEIGHT / 2 * WIDTH]).isZero();
    assertThat(ids[HEIGHT / 2 * WIDTH - 1]).isOne();
  }

  @Test
  void aBatchThatDiscardsAllOfItsLanesIsCounted() {
    DrawStatistics statistics =
        pipeline(Scenes.state(), "if (gl_FragCoord.y < 100) discard; result = 1;")
            .draw(
                Framebuffer.of(new Image(Format.R32_SFLOAT, WIDTH, HEIGHT)),
                Scenes.mesh(halves(0.5, 0.5)));
    assertThat(statistics.discarded()).isEqualTo(100 * WIDTH);
    assertThat(statistics.depthFailed()).isZero();
  }
}
