package dev.spirvana;

import static dev.spirvana.Sources.glsl;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spirvana.raster.Blend;
import dev.spirvana.raster.Topology;
import dev.spirvana.resource.Format;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class RenderTest {
  private static final Mesh UPPER_LEFT =
      Mesh.triangles().with("position", 2, -1, 1, 0.5f, 1, -1, -0.5f);

  @TempDir Path directory;

  private static Pipeline flat(EngineKind engine) {
    Options options = Options.DEFAULTS.engine(engine);
    return Pipeline.of(
        Shader.of(
            "test.vert",
            "attribute vec4 position; attribute vec4 a_color; uniform float depth; varying vec4 v_color;"
                + "void main() { v_color = a_color; gl_Position = vec4(position.xy, depth, position.w); }",
            options),
        Shader.of(
            "test.frag",
            "precision mediump float; varying vec4 v_color; void main() { gl_FragColor = v_color; }",
            options));
  }

  @ParameterizedTest
  @EnumSource
  void onePixelRunsAsItRenders(EngineKind engine) {
    Shader shader =
        Shader.of(
            "toy.glsl",
            "void mainImage(out vec4 color, vec2 at) { color = vec4(at / iResolution.xy, dFdy(at.y), 1); }",
            Options.DEFAULTS.engine(engine));
    Picture picture = Picture.blank(8, 4, Format.R32G32B32A32_SFLOAT);

    shader.render(picture);

    assertThat(picture.pixel(2, 0)).containsExactly(2.5f / 8, 3.5f / 4, 1, 1);
    assertThat(shader.run(At.pixel(2, 0, 8, 4)).get("output:0").floats())
        .containsExactly(picture.pixel(2, 0));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "#version 450\nlayout(binding = 0) uniform sampler2D iChannel0; layout(location = 0) in vec2 uv; layout(location = 0) out vec4 c; void main() { c = texture(iChannel0, uv); }",
        "uniform sampler2D iChannel0; varying vec2 uv; void main() { gl_FragColor = texture2D(iChannel0, uv); }",
        "void mainImage(out vec4 c, vec2 at) { c = texture(iChannel0, at / iChannelResolution[0].xy); }"
      })
  void aTexturePassesThroughUpright(String source) {
    int[] pixels = {0xffff0000, 0xff00ff00, 0xff0000ff, 0xffffffff};

    assertThat(
            Shader.of("test.frag", source)
                .set("iChannel0", Picture.ofArgb(2, 2, pixels))
                .render(2, 2)
                .toArgb())
        .containsExactly(pixels);
  }

  @Test
  void aReusedPictureKeepsNothingWhereFragmentsAreDiscarded() {
    Picture picture = Picture.blank(2, 1).clear(1, 1, 1, 1);

    glsl(
            "test.frag",
            "layout(location = 0) out vec4 c; void main() { if (gl_FragCoord.x < 1) discard; c = vec4(0, 0, 1, 1); }")
        .render(picture);

    assertThat(picture.toArgb()).containsExactly(0, 0xff0000ff);
  }

  @ParameterizedTest
  @EnumSource
  void nearerMeshesHideFartherOnesAcrossDraws(EngineKind engine) {
    Mesh all =
        Mesh.triangles()
            .with("position", 2, -1, -1, 1, -1, 1, 1, -1, 1)
            .withIndices(0, 1, 2, 0, 2, 3);
    Picture picture =
        flat(engine).set("a_color", 1, 0, 0, 1).set("depth", -0.5).draw(UPPER_LEFT, 2, 2);

    flat(engine).set("a_color", 0, 0, 1, 1).set("depth", 0.5).draw(all, picture);

    assertThat(picture.toArgb()).containsExactly(0xffff0000, 0xff0000ff, 0xff0000ff, 0xff0000ff);
  }

  @ParameterizedTest
  @EnumSource
  void samplesSmoothAnEdgeAndOutliveADraw(EngineKind engine) {
    // The diagonal crosses the upper left pixel, and leaves two of its four samples on each side.
    Mesh corner = Mesh.triangles().with("position", 2, -1, 1, 0, 1, -1, 0);
    Mesh rest = Mesh.triangles().with("position", 2, 0, 0, 0, 1, -1, 0);
    Pipeline pipeline = flat(engine).set("depth", 0);
    Picture picture =
        Picture.blank(2, 2, Format.R32G32B32A32_SFLOAT).withSamples(4).clear(0, 0, 1, 1);

    pipeline.set("a_color", 1, 0, 0, 1).draw(corner, picture);
    assertThat(picture.pixel(0, 0)).containsExactly(0.5f, 0, 0.5f, 1);
    assertThat(picture.pixel(0, 1)).containsExactly(0, 0, 1, 1);

    pipeline.set("a_color", 0, 1, 0, 1).draw(rest, picture);
    assertThat(picture.pixel(0, 0)).containsExactly(0.5f, 0.5f, 0, 1);

    pipeline.set("a_color", 0, 1, 0, 1).draw(rest, picture.clear(0, 0, 0, 1));
    assertThat(picture.pixel(0, 0)).containsExactly(0, 0.5f, 0, 1);
  }

  @Test
  void integerAttributesKeepAllOfTheirBits() {
    Pipeline pipeline =
        Pipeline.of(
            Sources.glsl(
                "test.vert",
                "in vec4 position; in ivec2 ids; flat out ivec2 passed; void main() { passed = ids; gl_Position = position; }"),
            Sources.glsl(
                "test.frag",
                "flat in ivec2 passed; out ivec4 color; void main() { color = ivec4(passed, 0, 0); }"));
    int large = (1 << 24) + 1;
    Picture picture = Picture.blank(2, 2, Format.R32G32_SINT);

    pipeline.draw(UPPER_LEFT.withIntegers("ids", 2, large, -7, large, -7, large, -7), picture);

    assertThat(picture.image().readPacked(0)).startsWith(large, -7);
    assertThatThrownBy(() -> pipeline.draw(UPPER_LEFT.with("ids", 1, 0, 0, 0), picture))
        .hasMessageContaining("cannot be made of 1 floats");
  }

  @Test
  void eachInstanceHasItsOwnAttributes() {
    Mesh mesh = UPPER_LEFT.withPerInstance("a_color", 4, 1, 0, 0, 1, 0, 1, 0, 1);
    Pipeline pipeline =
        flat(EngineKind.AUTO).set("depth", 0).with(state -> state.blends(Blend.ADDITIVE));

    assertThat(pipeline.draw(mesh, 2, 2).pixel(0, 0)).containsExactly(1, 1, 0, 1);
    assertThat(pipeline.draw(mesh.withInstances(1), 2, 2).pixel(0, 0)).containsExactly(1, 0, 0, 1);
    assertThatThrownBy(() -> mesh.withInstances(3))
        .hasMessage("attribute 'a_color' has values for 2 instances, not 3");
  }

  @Test
  void aDrawHandsOverWhatItsShadersPrint() {
    List<String> lines = new CopyOnWriteArrayList<>();
    Shader vertex =
        glsl(
            "test.vert",
            """
            #extension GL_EXT_debug_printf : require
            void main() { debugPrintfEXT("instance %d", gl_InstanceIndex); gl_Position = vec4(1); }
            """);

    Pipeline.of(vertex)
        .printingTo(lines::add)
        .draw(Mesh.of(Topology.POINT_LIST, 1).withInstances(2), 1, 1);

    assertThat(lines).containsExactlyInAnyOrder("instance 0", "instance 1");
  }

  @Test
  void aDrawNamesWhatIsMissingOrMisspelt() {
    Pipeline pipeline = flat(EngineKind.AUTO).set("depth", 0);

    assertThatThrownBy(() -> pipeline.draw(UPPER_LEFT, 2, 2))
        .hasMessageContaining("input 'a_color' is read but was never set");
    assertThatThrownBy(() -> pipeline.draw(UPPER_LEFT.with("color", 1, 0, 0, 0), 2, 2))
        .hasMessageContaining("Did you mean 'a_color'?");
    assertThatThrownBy(() -> pipeline.set("dept", 0)).hasMessageContaining("Did you mean 'depth'?");
  }

  @Test
  void aPictureSurvivesEveryWayOutAndIn() {
    int[] pixels = new Random(1).ints(6).toArray();
    Picture picture = Picture.ofArgb(3, 2, pixels);
    picture.writePng(directory.resolve("new/picture.png"));

    assertThat(Picture.read(directory.resolve("new/picture.png")).toArgb()).containsExactly(pixels);
    assertThat(Picture.of(picture.toBufferedImage()).toArgb()).containsExactly(pixels);
    assertThat(Picture.ofRgba(3, 2, picture.toRgba()).toArgb()).containsExactly(pixels);
  }

  @Test
  void aFileInPlaceOfADirectoryIsNamedAndKept() throws IOException {
    Path file = Files.writeString(directory.resolve("notes"), "kept");

    assertThatThrownBy(() -> Picture.blank(1, 1).writePng(file.resolve("picture.png")))
        .hasMessageEndingWith("notes is a file, not a directory");
    assertThat(file).hasContent("kept");
  }

  @Test
  void greyPicturesKeepTheirNumbers() {
    BufferedImage grey = new BufferedImage(1, 1, BufferedImage.TYPE_BYTE_GRAY);
    grey.getRaster().setSample(0, 0, 0, 0x40);

    assertThat(Picture.of(grey).toArgb()).containsExactly(0xff404040);
  }
}
