package dev.spirvana.raster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spirvana.internal.values.Images;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.Image;
import dev.spirvana.source.Stage;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The padding after the rows of some widths never shows. */
class PaddedRowsTest {
  private static final int HEIGHT = 4;

  private static Image numbered(int width) {
    Image image = new Image(Format.R32_SFLOAT, width, HEIGHT);
    image.writePacked(
        0, IntStream.range(0, width * HEIGHT).map(Float::floatToRawIntBits).toArray());
    return image;
  }

  @ParameterizedTest
  @ValueSource(ints = {128, 130, 256})
  void flippingAndMipmapsFindEachRow(int width) {
    Image image = numbered(width);
    float[] half = Scenes.floats(Images.withMipmaps(image).readPacked(1));
    assertThat(half[width / 2]).isEqualTo(2.5f * width + 0.5f);
    Images.flip(image);
    float[] flipped = Scenes.floats(image.readPacked(0));
    for (int i = 0; i < flipped.length; i++) {
      assertThat(flipped[i]).isEqualTo((HEIGHT - 1 - i / width) * width + i % width);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {128, 130, 256})
  void samplesAreSpreadAndResolvedInPlace(int width) {
    Image samples = Scenes.image(Format.R32_SFLOAT, width, HEIGHT, 4);
    Image resolved = new Image(Format.R32_SFLOAT, width, HEIGHT);
    Images.spread(numbered(width), samples);
    Attachments.resolve(Scenes.INTERPRETER, samples.whole(), resolved.whole());
    assertThat(resolved.readPacked(0)).isEqualTo(numbered(width).readPacked(0));
  }

  @ParameterizedTest
  @ValueSource(ints = {128, 130, 256})
  void aDrawFetchesTestsAndWritesEachRow(int width) {
    Image color = new Image(Format.R32_SFLOAT, width, HEIGHT);
    Image depth = Scenes.depth(Format.D32_SFLOAT, width, HEIGHT, 1);
    String copy =
        """
        layout(binding = 0, r32f) readonly uniform image2D source;
        layout(location = 0) out float result;
        void main() { result = imageLoad(source, ivec2(gl_FragCoord.xy)).r; }
        """;
    Scenes.pipeline(
            Scenes.state().depth(DepthState.LESS),
            Scenes.shader(Stage.VERTEX, Scenes.VERTEX),
            Scenes.shader(Stage.FRAGMENT, copy, numbered(width).whole()))
        .draw(Framebuffer.of(color, depth), Scenes.mesh(Scenes.cover(0.5)));
    assertThat(color.readPacked(0)).isEqualTo(numbered(width).readPacked(0));
    assertThat(Arrays.stream(depth.readPacked(0)).distinct())
        .containsExactly(Float.floatToRawIntBits(0.5f));
  }
}
