package dev.spirvana;

import static dev.spirvana.Sources.glsl;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spirvana.interpreter.Interpreter;
import dev.spirvana.program.Program;
import dev.spirvana.resource.Buffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class InvocationTest {
  @ParameterizedTest
  @EnumSource
  void storageImagesOfEveryShapeAreReadAndWritten(EngineKind engine) {
    Result result =
        glsl(
                "test.frag",
                """
                layout(binding = 0, r32f) readonly uniform image1D line;
                layout(binding = 1, r32f) readonly uniform image2DRect sheet;
                layout(binding = 2, r32f) readonly uniform image3D volume;
                layout(binding = 3, r32f) coherent uniform imageCube cube;
                layout(binding = 4, rgba32i) uniform iimage2D neverUsed;
                layout(binding = 5) buffer State { int pick; vec3 weights; float total; };
                void main() {
                  vec3 read = vec3(imageLoad(line, 1).x, imageLoad(sheet, ivec2(0, 1)).x, imageLoad(volume, ivec3(0, 0, 1)).x);
                  total = read[pick] * weights[pick];
                  imageStore(cube, ivec3(0, 0, 4), vec4(read.x + read.y + read.z));
                }
                """,
                engine)
            .withInputs(
                """
                {"line": {"size": [2], "texels": [[1], [2]]}, "sheet": {"size": [1, 2], "texels": [10, 20]},
                 "volume": {"size": [1, 1, 2], "texels": [100, 200]}, "cube": {"size": [1, 1, 6], "fill": [7]},
                 "State": {"pick": 1, "weights": [2, 3, 4]}}
                """)
            .run();

    assertThat(result.get("cube").floats()).containsExactly(7, 7, 7, 7, 222, 7);
    assertThat(result.get("total").asFloat()).isEqualTo(60);
    assertThat(result.values()).containsOnlyKeys("cube", "State");
  }

  @ParameterizedTest
  @EnumSource
  void inputAttachmentsAreReadAtThePixelAndSample(EngineKind engine) {
    Shader shader =
        glsl(
                "test.frag",
                """
                layout(input_attachment_index = 0, binding = 0) uniform subpassInput plain;
                layout(input_attachment_index = 1, binding = 1) uniform usubpassInputMS many;
                layout(location = 0) out float real;
                layout(location = 1) out uint whole;
                uint second(usubpassInputMS image) { return subpassLoad(image, 1).x; }
                void main() { real = subpassLoad(plain).x; whole = second(many); }
                """,
                engine)
            .withInputs(
                """
                {"attachment:0": {"format": "R32_SFLOAT", "size": [2, 2], "texels": [1, 2, 3, 4]},
                 "many": {"format": "R32_UINT", "size": [2, 2], "samples": 2, "texels": [0, 1, 2, 3, 4, 4294967295, 6, 7]}}
                """);

    Result result = shader.run(At.pixel(0, 1));

    assertThat(result.get("real").asFloat()).isEqualTo(3);
    assertThat(result.get("whole").asLong()).isEqualTo(4294967295L);
  }

  @ParameterizedTest
  @EnumSource
  void aUniformArrayIsPassedByValue(EngineKind engine) {
    Shader shader =
        glsl(
                "test.frag",
                """
                layout(binding = 0) uniform Table { vec2 rows[3]; } table;
                layout(location = 0) out vec2 picked;
                vec2 pick(vec2 rows[3], int at) { return rows[at]; }
                void main() { picked = pick(table.rows, int(gl_FragCoord.y)); }
                """,
                engine)
            .set("rows", 1, 2, 3, 4, 5, 6);

    assertThat(shader.run(At.pixel(9, 2)).get("picked").floats()).containsExactly(5, 6);
  }

  @ParameterizedTest
  @EnumSource
  void helpersGiveDerivativesAndHaveNoSideEffects(EngineKind engine) {
    Shader shader =
        glsl(
                "test.frag",
                """
                #extension GL_ARB_fragment_shader_interlock : require
                layout(binding = 0) coherent buffer Count { int count; };
                layout(location = 0) in float height;
                layout(location = 0) out vec4 color;
                void main() {
                  beginInvocationInterlockARB();
                  atomicAdd(count, 1);
                  endInvocationInterlockARB();
                  color = vec4(height, dFdx(height), dFdy(height), interpolateAtOffset(height, vec2(0.25, 0)));
                }
                """,
                engine)
            .set("count", 10)
            .set("height", new Varying(5, 2, -3));

    for (At at : List.of(At.pixel(4, 4), At.pixel(5, 7))) {
      Result result = shader.run(at);
      assertThat(result.get("color").floats()).containsExactly(5, 2, -3, 5.5f);
      assertThat(result.get("count").asInt()).isEqualTo(11);
    }
    assertThat(shader.lane(At.pixel(5, 7))).isEqualTo(3);
  }

  @ParameterizedTest
  @EnumSource
  void discardingAndPrintingAreReported(EngineKind engine) {
    Shader shader =
        glsl(
            "test.frag",
            """
            #extension GL_EXT_debug_printf : require
            void main() { debugPrintfEXT("column %d", int(gl_FragCoord.x)); if (gl_FragCoord.x > 2) discard; }
            """,
            engine);

    assertThat(shader.run(At.pixel(1, 0)).discarded()).isFalse();
    assertThat(shader.run(At.pixel(3, 0)).discarded()).isTrue();
    assertThat(shader.run(At.pixel(3, 0)).printed()).containsExactly("column 3");
  }

  @ParameterizedTest
  @EnumSource
  void aVertexHasItsIndices(EngineKind engine) {
    Shader shader =
        glsl(
                "test.vert",
                """
                layout(location = 0) in vec2 position;
                void main() { gl_Position = vec4(position, gl_VertexIndex, gl_InstanceIndex); }
                """,
                engine)
            .set("position", 1, 2);

    assertThat(shader.run(At.vertex(3, 4)).get("gl_Position").floats()).containsExactly(1, 2, 3, 4);
  }

  @ParameterizedTest
  @EnumSource
  void aGeometryShaderGivesItsStrips(EngineKind engine) {
    Value strips =
        glsl(
                "test.geom",
                """
                layout(points) in;
                layout(line_strip, max_vertices = 3) out;
                layout(location = 0) in float start[];
                layout(location = 0) out float along;
                void main() { for (int i = 0; i < 5; i++) { along = start[0] + i; EmitVertex(); if (i == 1) EndPrimitive(); } }
                """,
                engine)
            .set("start", List.of(10))
            .run()
            .primitives();

    assertThat(strips).hasToString("[[{\"along\": 10.0}, {\"along\": 11.0}], [{\"along\": 12.0}]]");
  }

  @ParameterizedTest
  @EnumSource
  void aControlShaderRunsItsWholePatch(EngineKind engine) {
    Result result =
        glsl(
                "test.tesc",
                """
                layout(vertices = 3) out;
                layout(location = 0) out int squares[];
                layout(location = 1) patch out int last;
                void main() { squares[gl_InvocationID] = gl_InvocationID * gl_InvocationID; barrier(); last = squares[2]; }
                """,
                engine)
            .run();

    assertThat(result.get("squares").ints()).containsExactly(0, 1, 4);
    assertThat(result.get("last").asInt()).isEqualTo(4);
  }

  @ParameterizedTest
  @EnumSource
  void aDispatchCopiesDataAndSharesBuffers(EngineKind engine) {
    Shader shader =
        glsl(
            "test.comp",
            """
            layout(local_size_x = 2) in;
            layout(binding = 0) buffer Data { int data[]; };
            void main() { data[gl_GlobalInvocationID.x] += data.length(); }
            """,
            engine);
    Shader withData = shader.set("data", new int[] {1, 2, 3, 4});
    Buffer buffer = new Buffer(16);

    withData.dispatch(2);
    shader.set("Data", buffer).dispatch(1);

    assertThat(withData.dispatch(2).get("data").ints()).containsExactly(5, 6, 7, 8);
    assertThat(withData.run(At.invocation(3, 0, 0)).get("data").ints()).containsExactly(1, 2, 7, 8);
    assertThat(buffer.words()).containsExactly(4, 4, 0, 0);
  }

  @Test
  void aJobRunsOnTheEngineThatItIsGiven() {
    List<Program> seen = new ArrayList<>();
    Shader shader = glsl("test.comp", "layout(local_size_x = 1) in; void main() {}");

    shader
        .on(program -> {
          seen.add(program);
          return new Interpreter().prepare(program);
        })
        .dispatch(1);

    assertThat(seen).extracting(Program::entry).containsExactly(shader.entryPoint());
  }

  @Test
  void threadsShareAShader() {
    Shader shader =
        glsl(
            "test.frag",
            "uniform int n; out int twice; void main() { twice = 2 * n; }",
            EngineKind.AUTO);

    assertThat(
            IntStream.range(0, 200)
                .parallel()
                .map(n -> shader.set("n", n).run().get("twice").asInt() - 2 * n))
        .containsOnly(0);
  }
}
