package dev.spirvana;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FunctionTest {
  private static final String LIBRARY =
      """
      uniform float scale;
      struct Ray { vec3 origin; vec3 direction; };
      float attenuate(float d) { return 1.0 / (d * d); }
      float scaled(float x) { return x * scale; }
      int kind(int x) { return 1; }
      int kind(float x) { return 2; }
      int kind(vec2 x) { return 3; }
      vec3 along(Ray ray, float t[2]) { return ray.origin + ray.direction * t[1]; }
      void split(float x, out int whole, inout vec2 sums) { whole = int(x); sums += x; }
      vec4 middle(sampler2D image) { return texture(image, vec2(0.5)); }
      mat2 flipped(mat2 m) { return transpose(m); }
      float last(float many[300]) { return many[299]; }
      """;

  private record Ray(List<Integer> origin, List<Integer> direction) {}

  private static Shader library(EngineKind engine) {
    return Shader.of("library.glsl", LIBRARY, Options.DEFAULTS.engine(engine));
  }

  @ParameterizedTest
  @EnumSource
  void aFileWithNoMainHasItsFunctionsCalled(EngineKind engine) {
    Shader shader = library(engine);
    float[] many = new float[300];
    many[299] = 7;

    assertThat(shader.function("attenuate").call(2.0f).asFloat()).isEqualTo(0.25f);
    assertThat(shader.set("scale", 3).function("scaled").call(2).asFloat()).isEqualTo(6);
    assertThat(
            shader
                .function("along")
                .call(new Ray(List.of(1, 2, 3), List.of(0, 0, 1)), List.of(0, 5))
                .floats())
        .containsExactly(1, 2, 8);
    assertThat(shader.function("flipped").call(new float[] {1, 2, 3, 4}).floats())
        .containsExactly(1, 3, 2, 4);
    assertThat(shader.function("middle").call(Picture.blank(1, 1).clear(0, 1, 0, 1)).floats())
        .containsExactly(0, 1, 0, 1);
    assertThat(shader.function("last").call(many).asFloat()).isEqualTo(7);
  }

  @Test
  void overloadsAreChosenByTheArgumentsOrByName() {
    Shader shader = library(EngineKind.AUTO);
    SourceFunction kind = shader.function("kind");

    assertThat(Stream.of(1, 1.0, List.of(1, 2)).map(argument -> kind.call(argument).asInt()))
        .containsExactly(1, 2, 3);
    assertThat(shader.function("kind(float)").call(1).asInt()).isEqualTo(2);
    assertThatThrownBy(() -> kind.call(1, 2))
        .hasMessageContaining("fit none of")
        .hasMessageContaining("int kind(vec2 x)");
  }

  @Test
  void outParametersComeBackByName() {
    Result result = library(EngineKind.AUTO).function("split").run(2.5, List.of(1, 2));

    assertThat(result.get("whole").asInt()).isEqualTo(2);
    assertThat(result.get("sums").floats()).containsExactly(3.5f, 4.5f);
  }

  @Test
  void theNamedFunctionsOfSpirvAreCalledToo() {
    Shader source =
        Sources.glsl(
            "test.frag",
            """
            layout(binding = 0) uniform sampler2D image;
            layout(location = 0) out vec4 color;
            float mixed(const float a, vec2 b, out float c, inout float d, sampler2D e) { c = b.y; d += a; return texture(e, b).g; }
            void main() { color.x = mixed(1, vec2(2), color.y, color.z, image); }
            """);
    Shader module = Sources.without("OpLine", source);

    Result result =
        module.function("mixed").run(1, List.of(2, 3), 4, Picture.blank(1, 1).clear(0, 1, 0, 0));

    assertThat(result.toJson())
        .isEqualToIgnoringWhitespace("{\"return\": 1.0, \"c\": 3.0, \"d\": 5.0}");
  }

  @Test
  void mistakesAreNamed() {
    Shader shader = library(EngineKind.AUTO);

    assertThatThrownBy(() -> shader.function("atenuate"))
        .hasMessageContaining("Did you mean 'attenuate'?");
    assertThatThrownBy(() -> shader.function("scaled").call(1))
        .hasMessageStartingWith("library.glsl:4: uniform 'scale'");
    assertThatThrownBy(
            () -> shader.function("along").call(Map.of("origin", new int[3]), new int[2]))
        .hasMessageContaining("ray: it lacks .direction");
    assertThatThrownBy(shader::run).hasMessageContaining("has no main function");
  }

  @ParameterizedTest
  @EnumSource
  void aFastCallTakesNewArgumentsEachTime(EngineKind engine) {
    FastCall attenuate = library(engine).function("attenuate").fast();
    float[] out = new float[4];
    library(engine).function("flipped").fast().apply(new float[] {1, 2, 3, 4}, out);

    assertThat(List.of(attenuate.apply(2), attenuate.apply(4))).containsExactly(0.25f, 0.0625f);
    assertThat(out).containsExactly(1, 3, 2, 4);
    assertThatThrownBy(() -> attenuate.apply(1, 2)).hasMessageContaining("takes 1 scalars");
  }

  @ParameterizedTest
  @EnumSource
  void aSideEffectHappensOnce(EngineKind engine) {
    Shader shader =
        Sources.glsl(
            "test.comp",
            """
            layout(local_size_x = 8) in;
            layout(binding = 0) buffer Count { int count; };
            int next() { return atomicAdd(count, 1); }
            void main() {}
            """,
            engine);

    assertThat(shader.set("count", 5).function("next").run().get("count").asInt()).isEqualTo(6);
  }
}
