package dev.spirvana.glsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spirvana.error.UnsupportedFeatureException;
import dev.spirvana.source.CompileOptions;
import dev.spirvana.source.CompiledSource;
import dev.spirvana.source.Language;
import dev.spirvana.source.Stage;
import dev.spirvana.spirv.Decoration;
import dev.spirvana.spirv.Op;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DialectTest {
  @Test
  void libGdxShadersKeepNamesThatNewerVersionsReserve() {
    CompiledSource compiled =
        Sources.compile(
            "sprite.fragment.glsl",
            """
            #ifdef GL_ES
            precision mediump float;
            #endif
            varying lowp vec4 v_color;
            varying vec2 v_uv;
            uniform sampler2D texture, sampler;
            float round(float x) { return floor(x + 0.5); }
            void main() {
              vec4 sample = texture2D(texture, v_uv), buffer = texture2DProj(sampler, v_color);
              gl_FragColor = v_color * sample * buffer * round(v_uv.x);
            }
            """);

    assertThat(compiled.language()).isEqualTo(Language.OPENGL_GLSL);
    assertThat(Sources.names(compiled))
        .contains("texture", "sampler", "sample", "buffer", "v_uv", "gl_FragColor", "round(f1;")
        .noneMatch(name -> name.contains("spirvana"));
  }

  @Test
  void attributesAreInputsAndVaryingsOutputsOfAVertexShader() {
    CompiledSource compiled =
        Sources.compile(
            "sprite.glsl",
            """
            attribute vec4 a_position;
            uniform mat4 u_projTrans;
            varying vec2 v_uv;
            invariant gl_Position;
            void main() { v_uv = a_position.xy; gl_Position = u_projTrans * a_position; }
            """);

    assertThat(compiled.stage()).isEqualTo(Stage.VERTEX);
    assertThat(Sources.names(compiled)).contains("a_position", "u_projTrans", "v_uv");
  }

  @ParameterizedTest
  @CsvSource({"100, 100, 1", "120, 120, 0", "300 es, 300, 1", "330 core, 330, 0", "460, 460, 0"})
  void macrosDescribeTheDeclaredVersion(String declared, int number, int es) {
    CompiledSource compiled =
        Sources.compile(
            "a.frag",
            "#version "
                + declared
                + "\n"
                + """
                uniform int version = __VERSION__;
                #if defined(GL_ES)
                uniform int es = 1;
                #elif !defined(VULKAN)
                uniform int es = 0;
                #endif
                void main() {}
                """);

    assertThat(compiled.uniformDefaults()).isEqualTo(Map.of("version", number, "es", es));
  }

  @Test
  void uniformInitializersBecomeDefaults() {
    CompiledSource compiled =
        Sources.compile(
            "a.frag",
            """
            #version 330
            struct Light { vec2 at; bool on; };
            const float HALF = 0.5;
            uniform vec2 unset, scale = vec2(1, 4) * HALF;
            uniform float weights[] = float[](1, -2);
            uniform mat2 turn = mat2(3);
            uniform Light light = Light(vec2(0), true);
            uniform uint mask = 0xffffffffu;
            out vec4 color;
            void main() { color = vec4(turn * scale + unset, weights[1], light.on); }
            """);

    assertThat(compiled.uniformDefaults())
        .isEqualTo(
            Map.of(
                "scale", List.of(0.5f, 2f),
                "weights", List.of(1f, -2f),
                "turn", List.of(List.of(3f, 0f), List.of(0f, 3f)),
                "light", Map.of("at", List.of(0f, 0f), "on", 1),
                "mask", 0xffffffffL));
    assertThat(Sources.names(compiled)).contains("unset", "scale", "weights");
  }

  @Test
  void oldExtensionsAndTheirFunctionsCompile() {
    CompiledSource compiled =
        Sources.compile(
            "a.frag",
            """
            #version 100
            #extension GL_OES_standard_derivatives : enable
            #extension GL_EXT_shader_texture_lod : require
            #extension GL_EXT_draw_buffers : require
            #extension GL_OES_EGL_image_external : require
            precision highp float;
            uniform samplerExternalOES video;
            uniform sampler2DShadow depth;
            void main() {
              gl_FragData[0] = texture2DLodEXT(video, vec2(0.5), dFdx(gl_FragCoord.x));
              gl_FragData[1] = shadow2D(depth, vec3(0.5)).rrra;
              gl_FragDepthEXT = 0.5;
            }
            """);

    assertThat(Sources.names(compiled)).contains("gl_FragData", "gl_FragDepth", "video");
  }

  @Test
  void inputsWithoutALocationAvoidThoseThatAreTaken() {
    CompiledSource compiled =
        Sources.compile(
            "a.vert",
            """
            #version 330
            in vec2 uv;
            layout(location = 1) in vec3 position;
            in mat4 model;
            in float size;
            void main() { gl_Position = model * vec4(position, uv.x * size); }
            """);

    assertThat(Sources.all(compiled, Op.Decorate))
        .filteredOn(decoration -> decoration.operand(1) == Decoration.Location.code())
        .extracting(decoration -> decoration.operand(2))
        .containsExactlyInAnyOrder(0, 1, 2, 6);
  }

  @Test
  void aFunctionMayHaveTheNameOfAnExtensionsFunction() {
    String text =
        """
        float max3(float a, float b, float c) { return max(a, max(b, c)); }
        void mainImage(out vec4 c, vec2 p) { c = vec4(max3(p.x, p.y, 1.)); }
        """;

    assertThat(Sources.names(Sources.compile("toy.glsl", text))).contains("max3(f1;f1;f1;");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          float smoothstep(float a, float b, float x) { return x; }  | smoothstep(0., 1., p.x) | smoothstep(f1;f1;f1;
          mat2 inverse(mat2 m) { return m; }                         | inverse(mat2(p.x))[0].x | inverse(mf22;
          float round(float x); float round(float x) { return x; }   | round(p.x)              | round(f1;
          float length(const vec2 v) { return float(v.length()); }   | length(p)               | length(vf2;
          int mod(int a, int b) { return int(mod(float(a), 2.)); }   | float(mod(3, 2))        | mod(i1;i1;
          """)
  void aFunctionMayReplaceOrOverloadABuiltIn(String function, String call, String name) {
    String toy = function + "\nvoid mainImage(out vec4 c, vec2 p) { c = vec4(" + call + "); }";
    String es =
        "#version 100\nprecision mediump float;\nvarying vec2 p;\n%s\nvoid main() { gl_FragColor = vec4(%s); }"
            .formatted(function, call);

    assertThat(Sources.names(Sources.compile("toy.glsl", toy))).contains(name);
    assertThat(Sources.names(Sources.compile("a.frag", es))).contains(name);
  }

  @Test
  void aDefinitionThatContradictsItsPrototypeIsStillAnError() {
    String text = "float f(in float x);\nfloat f(out float x) { return 1.; }\nvoid main() {}";

    assertThatThrownBy(() -> Sources.compile("a.frag", text)).hasMessageStartingWith("a.frag:2: ");
  }

  @Test
  void aStrayCharacterIsReportedAtItsLine() {
    assertThatThrownBy(() -> Sources.compile("a.frag", "void main() {\n  float é;\n}"))
        .hasMessageStartingWith("a.frag:2: a character that is no part");
  }

  @Test
  void samplersInsideStructsCompile() {
    CompiledSource compiled =
        Sources.compile(
            "a.fs",
            """
            #version 330 core
            struct Material { sampler2D diffuse; float shininess; };
            uniform Material material;
            in vec2 uv;
            out vec4 color;
            void main() { color = texture(material.diffuse, uv) * material.shininess; }
            """);

    assertThat(Sources.names(compiled)).contains("material.diffuse", "shininess");
  }

  @Test
  void shadertoyGetsTheUniformsThatItUses() {
    CompiledSource compiled =
        Sources.compile(
            "toy.glsl",
            """
            float t = iTime;
            void mainImage(out vec4 O, vec2 U) { O = texture(iChannel0, U / iResolution.xy) * t; }
            """);

    assertThat(compiled.language()).isEqualTo(Language.SHADERTOY);
    assertThat(compiled.uniformDefaults()).isEqualTo(Map.of("iTime", 0f));
    assertThat(Sources.names(compiled))
        .contains("iChannel0", "iResolution", "fragColor")
        .doesNotContain("iMouse");
  }

  @Test
  void hlslCompilesTheNamedEntryPointWithDistinctBindings() {
    CompiledSource compiled =
        Sources.compile(
            "blit.hlsl",
            """
            cbuffer Params : register(b0) { float4 tint; };
            Texture2D image : register(t0);
            SamplerState filtering : register(s0);
            float4 Blit(float2 uv : TEXCOORD0) : SV_Target { return image.Sample(filtering, uv) * tint; }
            """,
            CompileOptions.DEFAULTS.withEntryPoint("Blit"));

    assertThat(compiled.stage()).isEqualTo(Stage.FRAGMENT);
    assertThat(Sources.names(compiled)).contains("Blit", "tint", "image");
    assertThat(Sources.all(compiled, Op.Decorate))
        .filteredOn(decoration -> decoration.operand(1) == Decoration.DescriptorSet.code())
        .extracting(decoration -> decoration.operand(2))
        .containsExactlyInAnyOrder(0, 1, 2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "450    | layout(binding = 0) uniform P { float x; };          | VULKAN_GLSL",
        "450    | layout(binding = 0) uniform highp sampler2D s;       | VULKAN_GLSL",
        "310 es | layout(location = 0) out highp vec4 c;               | VULKAN_GLSL",
        "330    | layout(push_constant) uniform P { float x; };        | VULKAN_GLSL",
        "450    | layout(location = 1) uniform float x;                | OPENGL_GLSL",
        "450    | out vec4 c;                                          | OPENGL_GLSL",
        "330    | layout(location = 0) out vec4 c;                     | OPENGL_GLSL"
      })
  void theDialectComesFromDeclarationsAndThenTheVersion(
      String version, String declaration, Language expected) {
    String text = "#version " + version + "\n" + declaration + "\nvoid main() {}";

    assertThat(Sources.compile("a.frag", text).language()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a.VERT          | void main() {}                                | VERTEX",
        "a.comp.glsl     | void main() {}                                | COMPUTE",
        "blur_fs.glsl    | void main() {}                                | FRAGMENT",
        "myVertex.glsl   | void main() {}                                | VERTEX",
        "vertex_fog.glsl | void main() { discard; }                      | FRAGMENT",
        "a.glsl          | layout(local_size_x = 2) in; void main() {}   | COMPUTE",
        "a.glsl          | layout(vertices = 3) out; void main() { gl_TessLevelOuter[0] = 1; } | TESSELLATION_CONTROL"
      })
  void theStageComesFromTheNameOrTheContent(String name, String code, Stage expected) {
    assertThat(Sources.compile(name, "#version 450\n" + code).stage()).isEqualTo(expected);
  }

  @Test
  void aPragmaStatesTheStage() {
    String text = "#version 450\n#pragma shader_stage(tesseval)\nlayout(quads) in; void main() {}";

    assertThat(Sources.compile("a.glsl", text).stage()).isEqualTo(Stage.TESSELLATION_EVALUATION);
  }

  @Test
  void anUnknownStageSaysHowToNameIt() {
    assertThatThrownBy(() -> Sources.compile("a.glsl", "#version 450\nvoid main() {}"))
        .hasMessageContainingAll("a.glsl", ".frag", "--stage");
  }

  @Test
  void fixedFunctionStateIsRefusedByName() {
    assertThatThrownBy(() ->
            Sources.compile("a.vert", "void main() {\n  gl_Position = gl_ModelViewMatrix[0];\n}"))
        .isInstanceOf(UnsupportedFeatureException.class)
        .hasMessageStartingWith("a.vert:2: 'gl_ModelViewMatrix' is fixed-function");
  }

  @Test
  void aFileAsWindowsSavesItGivesTheSameModule() {
    String text = "// Dégradé\n#version 450\n#define A \\\n  1\nvoid main() { int a = A; }\n";

    assertThat(Sources.compile("a.frag", "\uFEFF" + text.replace("\n", "\r\n")).words())
        .isEqualTo(Sources.compile("a.frag", text).words());
  }

  @Test
  void theSpirvVersionHasTheFeaturesUsedUnlessOneIsGiven() {
    String text =
        """
        #version 450
        #extension GL_KHR_shader_subgroup_arithmetic : require
        layout(binding = 0) buffer B { uint sum; };
        void main() { sum = subgroupAdd(- -1u); }
        """;

    assertThat(Sources.compile("a.comp", text).words()[1]).isEqualTo(0x10300);
    assertThatThrownBy(
            () -> Sources.compile("a.comp", text, CompileOptions.DEFAULTS.withSpirvMinorVersion(0)))
        .hasMessageContainingAll("a.comp:4", "SPIR-V 1.3");
  }
}
