package dev.spirvana.meaning;

import static dev.spirvana.meaning.Numbers.bits;
import static dev.spirvana.meaning.Numbers.real;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.spirvana.resource.Buffer;
import dev.spirvana.resource.CompareOp;
import dev.spirvana.resource.Descriptor;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.Image;
import dev.spirvana.resource.ImageView;
import dev.spirvana.resource.Sampler;
import dev.spirvana.resource.Sampler.AddressMode;
import dev.spirvana.resource.Sampler.Border;
import dev.spirvana.resource.Sampler.Filter;
import dev.spirvana.semantics.image.Mipmaps;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Lookups, against a {@link ModelTexture}. */
class SamplingTest {
  private static final int[] NO_OFFSET = new int[3];

  private static Image noise(
      Format format, int width, int height, int depth, int layers, int levels) {
    Image image = new Image(format, width, height, depth, layers, levels, 1);
    SplittableRandom random = new SplittableRandom(levels);
    for (int level = 0; level < levels; level++) {
      image.write(level, bits(random.doubles(4L * image.texelCount(level)).toArray()));
    }
    return image;
  }

  private static Sampler sampler(
      Filter mag, Filter min, Filter mip, float bias, float least, float most, int anisotropy) {
    AddressMode mode = AddressMode.REPEAT;
    return new Sampler(
        mag,
        min,
        mip,
        mode,
        mode,
        mode,
        bias,
        least,
        most,
        anisotropy,
        CompareOp.LESS,
        Border.OPAQUE_BLACK,
        true);
  }

  /** Runs a lookup at points of four random coordinates, given to it as {@code p}. */
  private static void check(
      String type, String lookup, ModelTexture model, Function<double[], double[]> expected) {
    int[][] rows = Numbers.floats(300, 4, -2.5, 2.5);
    int[][] results =
        RowShader.of(
                "layout(binding = 2) uniform " + type + " t;",
                "vec4 p = V4(0); put(vec4(" + lookup + "));")
            .bind("t", new Descriptor.Texture(model.image().whole(), model.sampler()))
            .run(rows, 4);
    for (int i = 0; i < rows.length; i++) {
      double[] point = doubles(rows[i]);
      assertThat(doubles(results[i]))
          .as("%s at %s with %s", lookup, Arrays.toString(point), model.sampler())
          .containsExactly(expected.apply(point), within(1e-3));
    }
  }

  private static double[] doubles(int[] words) {
    return Arrays.stream(words).mapToDouble(Numbers::real).toArray();
  }

  @ParameterizedTest
  @EnumSource
  void addressModeAppliesToEveryFilterOffsetAndGather(AddressMode mode) {
    for (Filter filter : Filter.values()) {
      for (Format format : List.of(Format.B8G8R8A8_UNORM, Format.R16G16B16A16_SFLOAT)) {
        ModelTexture model =
            new ModelTexture(noise(format, 5, 4, 1, 1, 1), Sampler.of(filter, mode), 2);
        check(
            "sampler2D",
            "textureLod(t, p.xy, 0)",
            model,
            p -> model.filter(p, NO_OFFSET, 0, 0, filter));
      }
    }
    ModelTexture model =
        new ModelTexture(
            noise(Format.R8G8B8A8_SRGB, 3, 8, 1, 1, 1), Sampler.of(Filter.LINEAR, mode), 2);
    int[] offset = {-7, 3};
    check(
        "sampler2D",
        "textureLodOffset(t, p.xy, 0, ivec2(-7, 3))",
        model,
        p -> model.filter(p, offset, 0, 0, Filter.LINEAR));
    check("sampler2D", "textureGather(t, p.xy, 2)", model, p -> model.gather(p, NO_OFFSET, 2));
    check(
        "sampler2D",
        "textureGatherOffset(t, p.xy, ivec2(-7, 3), 3)",
        model,
        p -> model.gather(p, offset, 3));
  }

  @ParameterizedTest
  @EnumSource
  void borderAndAddressModesAreEachAxisOwn(Border border) {
    Filter linear = Filter.LINEAR;
    Sampler sampler =
        new Sampler(
            linear,
            linear,
            linear,
            AddressMode.MIRRORED_REPEAT,
            AddressMode.CLAMP_TO_EDGE,
            AddressMode.CLAMP_TO_BORDER,
            0,
            0,
            0,
            1,
            CompareOp.LESS,
            border,
            true);
    ModelTexture model = new ModelTexture(noise(Format.R8G8B8A8_UNORM, 3, 4, 2, 1, 1), sampler, 3);
    check(
        "sampler3D",
        "textureLod(t, p.xyz, 0)",
        model,
        p -> model.filter(p, NO_OFFSET, 0, 0, linear));
  }

  @Test
  void eachOfFourOffsetsGathersOneTexel() {
    ModelTexture model =
        new ModelTexture(noise(Format.R32_SFLOAT, 5, 4, 1, 1, 1), Sampler.LINEAR, 2);
    int[][] offsets = {{1, 0}, {-2, 1}, {0, 3}, {4, -1}};
    check(
        "sampler2D",
        "textureGatherOffsets(t, p.xy, ivec2[](ivec2(1, 0), ivec2(-2, 1), ivec2(0, 3), ivec2(4, -1)))",
        model,
        p -> Arrays.stream(offsets).mapToDouble(offset -> model.gather(p, offset, 0)[3]).toArray());
  }

  @Test
  void layerIsRoundedAndClamped() {
    for (int axes = 1; axes <= 2; axes++) {
      ModelTexture model =
          new ModelTexture(noise(Format.R8G8_SNORM, 6, axes * axes, 1, 2, 1), Sampler.LINEAR, axes);
      check(
          "sampler" + axes + "DArray",
          "textureLod(t, p." + (axes == 1 ? "xw" : "xyw") + ", 0)",
          model,
          p -> model.filter(p, NO_OFFSET, p[3] > 0.5 ? 1 : 0, 0, Filter.LINEAR));
    }
  }

  @Test
  void projectionDividesByTheLastCoordinate() {
    ModelTexture model =
        new ModelTexture(noise(Format.R32G32B32A32_SFLOAT, 4, 4, 1, 1, 1), Sampler.LINEAR, 2);
    for (String coordinates : List.of("vec3(p.xy, p.w + 3)", "vec4(p.xyz, p.w + 3)")) {
      check(
          "sampler2D",
          "textureProjLod(t, " + coordinates + ", 0)",
          model,
          p ->
              model.filter(
                  new double[] {p[0] / (p[3] + 3), p[1] / (p[3] + 3)},
                  NO_OFFSET,
                  0,
                  0,
                  Filter.LINEAR));
    }
  }

  @Test
  void levelIsBiasedClampedAndChoosesTheFilter() {
    Image image = noise(Format.R8G8B8A8_UNORM, 12, 8, 1, 1, 4);
    for (Filter mip : Filter.values()) {
      for (Sampler sampler :
          List.of(
              sampler(Filter.NEAREST, Filter.LINEAR, mip, 0.75f, 0, 1000, 1),
              sampler(Filter.LINEAR, Filter.NEAREST, mip, 0, 0.25f, 1.75f, 1))) {
        ModelTexture model = new ModelTexture(image, sampler, 2);
        check("sampler2D", "textureLod(t, p.xy, p.z + 1)", model, p -> model.sample(p, p[2] + 1));
        check(
            "sampler2D",
            "textureGrad(t, p.xy, p.zw / 4, vec2(0, p.z / 3))",
            model,
            p ->
                model.sample(
                    p,
                    Math.log(Math.max(Math.hypot(3 * p[2], 2 * p[3]), Math.abs(8 * p[2] / 3)))
                        / Math.log(2)));
      }
    }
  }

  @Test
  void implicitLevelComesFromTheQuadAndTakesABias() {
    ModelTexture model =
        new ModelTexture(noise(Format.R32_SFLOAT, 16, 16, 1, 1, 5), Sampler.LINEAR, 2);
    String declarations =
        "#extension GL_KHR_compute_shader_derivatives : require\nlayout(derivative_group_linearKHR) in;\nlayout(binding = 2) uniform sampler2D t;";
    String body =
        "vec2 at = vec2(ROW % 2, ROW / 2) * vec2(0.25, 0.125); put(vec4(texture(t, at).x, texture(t, at, -0.5).x, textureQueryLod(t, at)));";
    int[][] results =
        RowShader.of(declarations, body)
            .bind("t", new Descriptor.Texture(model.image().whole(), model.sampler()))
            .run(new int[4][1], 4);
    double[] at = {0.25, 0.125};
    assertThat(doubles(results[3]))
        .containsExactly(
            new double[] {model.sample(at, 2)[0], model.sample(at, 1.5)[0], 2, 2}, within(1e-5));
  }

  @Test
  void anisotropicLookupAveragesAlongTheLongerGradient() {
    Filter linear = Filter.LINEAR;
    ModelTexture model =
        new ModelTexture(
            noise(Format.R32_SFLOAT, 16, 16, 1, 1, 5),
            sampler(linear, linear, linear, 0, 0, 1000, 8),
            2);
    check(
        "sampler2D",
        "textureGrad(t, p.xy, vec2(0, 2 / 16.0), vec2(7 / 16.0, 0)).x",
        model,
        p -> {
          double mean =
              IntStream.rangeClosed(1, 4)
                  .mapToDouble(tap ->
                      model
                          .sample(
                              new double[] {p[0] + (tap / 5.0 - 0.5) * 7 / 16, p[1]},
                              Math.log(7 / 4.0) / Math.log(2))[0])
                  .average()
                  .orElseThrow();
          return new double[] {mean, mean, mean, mean};
        });
  }

  @ParameterizedTest
  @EnumSource
  void depthIsComparedBeforeItIsFiltered(CompareOp op) {
    Image image = new Image(Format.D32_SFLOAT, 4, 1);
    image.writePacked(0, bits(0.25, 0.5, 0.75, 0.5));
    AddressMode edge = AddressMode.CLAMP_TO_EDGE;
    Sampler sampler =
        new Sampler(
            Filter.LINEAR,
            Filter.LINEAR,
            Filter.LINEAR,
            edge,
            edge,
            edge,
            0,
            0,
            0,
            1,
            op,
            Border.OPAQUE_BLACK,
            true);
    // Vulkan numbers the operators by the bits less, equal and greater.
    int code = Arrays.asList(CompareOp.values()).indexOf(op);
    double less = code & 1;
    double equal = code >> 1 & 1;
    double greater = code >> 2;
    int[] results =
        RowShader.of(
                "layout(binding = 2) uniform sampler2DShadow t;",
                "put(textureLod(t, vec3(0.1875, 0, 0.5), 0)); put(textureProjLod(t, vec4(1.25, 0, 1, 2), 0)); put(textureGather(t, vec2(0.5), 0.5).xy);")
            .bind("t", new Descriptor.Texture(image.whole(), sampler))
            .runOnce(4, 0);
    assertThat(results).containsExactly(bits(0.75 * greater + 0.25 * equal, less, equal, less));
  }

  /**
   * Each texel holds its own direction, so a lookup gives its direction back only without seams.
   */
  @Test
  void cubeFacesMeetWithoutSeams() {
    int size = 16;
    Image image = new Image(Format.R32G32B32A32_SFLOAT, size, size, 1, 12, 1, 1);
    int[] texels =
        IntStream.range(0, 12 * size * size)
            .flatMap(i -> {
              double s = (2 * (i % size) + 1.0) / size - 1;
              double t = (2 * (i / size % size) + 1.0) / size - 1;
              double[] at =
                  new double[][] {
                        {1, -t, -s},
                        {-1, -t, s},
                        {s, 1, t},
                        {s, -1, -t},
                        {s, -t, 1},
                        {-s, -t, -1}
                      }
                      [i / size / size % 6];
              double length = Math.sqrt(1 + s * s + t * t);
              return Arrays.stream(
                  bits(
                      at[0] / length, at[1] / length, at[2] / length, i < 6 * size * size ? 0 : 1));
            })
            .toArray();
    image.writePacked(0, texels);
    int[][] rows =
        Numbers.rows(
            2000,
            random ->
                bits(
                    random.doubles(3, -1.4, 1.4).map(x -> Math.max(-1, Math.min(1, x))).toArray()));
    int[][] results =
        RowShader.of(
                "layout(binding = 2) uniform samplerCubeArray t;",
                "put(textureLod(t, vec4(V3(0), 1), 0) - vec4(normalize(V3(0)), 1));")
            .bind("t", new Descriptor.Texture(image.whole(), Sampler.LINEAR))
            .run(rows, 4);
    for (int i = 0; i < rows.length; i++) {
      double[] direction = doubles(rows[i]);
      double longest = Arrays.stream(direction).map(Math::abs).max().orElseThrow();
      boolean corner = Arrays.stream(direction).allMatch(x -> Math.abs(x) > 0.9 * longest);
      assertThat(doubles(results[i]))
          .as(Arrays.toString(direction))
          .containsExactly(new double[4], within(corner ? 0.025 : 0.012));
    }
  }

  @Test
  void generatedLevelsAverageInLinearLight() {
    Image image = new Image(Format.R8_SRGB, 4, 2, 1, 2, 3, 1);
    image.writePacked(0, new int[] {0, 255, 0, 0, 255, 0, 0, 0, 9, 9, 9, 9, 9, 9, 9, 9});
    Mipmaps.generate(image);
    assertThat(image.readPacked(1)).containsExactly(188, 0, 9, 9);
    assertThat(image.readPacked(2)).containsExactly(137, 9);
  }

  @Test
  void fetchesAndQueriesCountFromTheView() {
    Image image = noise(Format.R32_SFLOAT, 20, 8, 1, 3, 4);
    int[] results =
        RowShader.of(
                "layout(binding = 2) uniform sampler2DArray t;",
                "put(vec4(textureSize(t, I(0)), textureQueryLevels(t))); put(texelFetch(t, ivec3(4, 1, 1), I(0))); put(texelFetch(t, ivec3(5, 0, 0), I(0)).x);")
            .bind("t", new Descriptor.Texture(new ImageView(image, 1, 3, 1, 2), Sampler.NEAREST))
            .runOnce(9, 1);
    assertThat(results)
        .containsExactly(bits(5, 2, 2, 3, real(image.readPacked(2)[29]), 0, 0, 1, 0));
  }

  @Test
  void texelBuffersArePackedTightly() {
    Buffer buffer = Buffer.of(new byte[] {1, 2, 3, 4, 5, 6, 7, 8, 9});
    int[] results =
        RowShader.of(
                "layout(binding = 2) uniform uimageBuffer t;",
                "imageStore(t, I(0), uvec4(20, 21, 22, 23)); put(vec4(imageLoad(t, 2))); put(imageSize(t)); imageStore(t, 3, uvec4(0));")
            .bind("t", new Descriptor.TexelBuffer(buffer.whole(), Format.R8G8B8_UINT))
            .runOnce(5, 1);
    assertThat(results).startsWith(bits(7, 8, 9, 1)).endsWith(3);
    assertThat(buffer.toBytes()).containsExactly(1, 2, 3, 20, 21, 22, 7, 8, 9);
  }
}
