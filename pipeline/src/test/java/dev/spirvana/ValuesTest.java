package dev.spirvana;

import static dev.spirvana.Sources.glsl;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.resource.Sampler;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ValuesTest {
  private static final Shader LIGHTING =
      glsl(
          "lighting.frag",
          """
          struct Light { vec3 color; float power; };
          uniform Light lights[4];
          uniform int count;
          uniform float gain = 2.0;
          uniform bool neverRead;
          out vec3 total;
          void main() {
            total = vec3(0);
            for (int i = 0; i < count; i++)
              total += lights[i].color * lights[i].power * gain;
          }
          """);

  private record Light(Object color, double power) {}

  @Test
  void recordsMapsAndPathsFillOneArray() {
    Shader shader =
        LIGHTING
            .setAll(Map.of("count", 2))
            .set("lights[0]", new Light(new float[] {1, 0, 0}, 3))
            .set("lights[1]", Map.of("color", List.of(0, 1, 0), "power", 5))
            .set("lights[1].color.z", 0.5);

    assertThat(shader.run().get("total").floats()).containsExactly(6, 10, 5);
    assertThat(shader.set("gain", 1).run().get("total.y").asFloat()).isEqualTo(5);
  }

  @Test
  void settingCopiesTheDataAndLeavesTheShaderAlone() {
    float[] color = {1, 2, 3};
    Shader shader = LIGHTING.set("count", 1).set("lights[0]", new Light(color, 0.5));
    color[0] = 9;

    assertThat(shader.run().get("total").floats()).containsExactly(1, 2, 3);
    assertThat(LIGHTING.isSet("count")).isFalse();
  }

  @Test
  void anUnsetUniformIsNamedWithTheLineThatReadsIt() {
    assertThatThrownBy(() -> LIGHTING.set("count", 1).set("lights[0].color", 1, 1, 1).run())
        .isInstanceOf(InvalidInputException.class)
        .hasMessageStartingWith(
            "lighting.frag:11: uniform 'lights[0].power' is read but was never set");
  }

  @Test
  void aMisspeltNameGetsASuggestion() {
    assertThatThrownBy(() -> LIGHTING.set("Gain", 1)).hasMessageContaining("Did you mean 'gain'?");
    assertThatThrownBy(() -> LIGHTING.set("lights[0].colour", 1))
        .hasMessageContaining("Did you mean 'color'?");
  }

  @Test
  void valuesThatDoNotFitAreRefused() {
    assertThatThrownBy(() -> LIGHTING.set("count", 1.5))
        .hasMessageContaining("count: expected a whole number");
    assertThatThrownBy(() -> LIGHTING.set("count", 1L << 31)).hasMessageContaining("out of range");
    assertThatThrownBy(() -> LIGHTING.set("gain", 1e39))
        .hasMessageContaining("too large for a float");
    assertThatThrownBy(() -> LIGHTING.set("lights[0].color", 1, 2))
        .hasMessageContaining("expected a list of 3 for a vec3");
    assertThatThrownBy(() -> LIGHTING.set("lights[4].power", 1)).hasMessageContaining("has no [4]");
    assertThatThrownBy(() -> LIGHTING.set("gain", new Object()))
        .hasMessageContaining("is no value for a shader");
  }

  @Test
  void matricesGoByColumnsWhateverTheirLayout() {
    Shader shader =
        glsl(
            "test.frag",
            """
            layout(binding = 0, row_major) uniform Block { float pad[2]; mat2x3 turn; };
            layout(location = 0) out vec3 second;
            void main() { second = turn[1]; }
            """);

    assertThat(shader.set("turn", 1, 2, 3, 4, 5, 6).run().get("second").floats())
        .containsExactly(4, 5, 6);
    assertThat(shader.set("turn", new int[][] {{1, 2, 3}, {7, 8, 9}}).run().get("second").floats())
        .containsExactly(7, 8, 9);
  }

  @Test
  void constantsSizeArraysAndKeepOtherValues() {
    Shader shader =
        glsl(
                "test.comp",
                """
                layout(local_size_x_id = 0) in;
                layout(constant_id = 1) const bool NEGATE = false;
                layout(binding = 0) buffer Data { int data[]; };
                void main() { data[gl_LocalInvocationIndex] = NEGATE ? -1 : 1; }
                """)
            .set("data", new int[4]);

    assertThat(shader.set("constant:0", 3).set("NEGATE", true).dispatch(1).get("data").ints())
        .containsExactly(-1, -1, -1, 0);
    assertThat(shader.set("NEGATE", true).entryPoint())
        .isSameAs(shader.set("NEGATE", true).entryPoint());
  }

  @Test
  void numbersStandForStrippedNames() {
    Shader shader =
        Sources.without(
                "OpName|OpMemberName",
                glsl(
                    "test.frag",
                    """
                    layout(set = 1, binding = 2) uniform A { float a; float b; };
                    layout(push_constant) uniform B { float c; };
                    layout(location = 0) in float d;
                    layout(location = 0) out float sum;
                    void main() { sum = a + b + c + d; }
                    """))
            .set("binding:1:2", 1, 20)
            .set("push_constant._0", 300)
            .set("location:0", 4000);

    assertThat(shader.withInputs(shader.run().toJson()).run().get("output:0").asFloat())
        .isEqualTo(4321);
  }

  @Test
  void picturesAreTexturesWithOrWithoutASampler() {
    Shader shader =
        glsl(
            "test.frag",
            "uniform sampler2D image; out vec4 color; void main() { color = texture(image, vec2(0.5)); }");
    BufferedImage picture = new BufferedImage(2, 1, BufferedImage.TYPE_INT_RGB);
    picture.setRGB(1, 0, 0xff0000);

    assertThat(shader.set("image", picture).run().get("color").floats())
        .containsExactly(0.5f, 0, 0, 1);
    assertThat(shader.set("image", picture, Sampler.NEAREST).run().get("color").floats())
        .containsExactly(1, 0, 0, 1);
    assertThatThrownBy(shader::run)
        .hasMessageContaining("texture 'image' is read but was never set");
  }

  @Test
  void declarationsSayWhatIsUsed() {
    assertThat(LIGHTING.declarations())
        .filteredOn(Declaration::used)
        .extracting(Declaration::name)
        .containsExactly("lights", "count", "gain", "total");
  }

  @Test
  void doublesAndTruthValuesComeBackWhole() {
    Shader shader =
        Shader.of(
            "test.glsl",
            "#version 460\ndouble third(double x) { return x / 3; } bvec2 signs(int x) { return bvec2(x < 0, x > 0); }");
    Value signs = shader.function("signs").call(-4);

    assertThat(shader.function("third").call(1).asDouble()).isEqualTo(1.0 / 3);
    assertThat(signs.get("x").asBoolean()).isTrue();
    assertThat(signs.get("y").asBoolean()).isFalse();
    assertThatThrownBy(signs::asDouble)
        .hasMessageContaining("is no single number, but a list of 2");
    assertThatThrownBy(shader.function("third").call(1)::asBoolean)
        .hasMessageContaining("holds floats");
  }
}
