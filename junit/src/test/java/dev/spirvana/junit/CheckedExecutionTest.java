package dev.spirvana.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.spirvana.At;
import dev.spirvana.Mesh;
import dev.spirvana.Picture;
import dev.spirvana.Pipeline;
import dev.spirvana.Shader;
import dev.spirvana.check.CheckedEngine;
import dev.spirvana.check.Fault;
import dev.spirvana.error.ShaderFaultException;
import dev.spirvana.raster.Topology;
import dev.spirvana.resource.Format;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckedExecutionTest {
  /** The body starts on line 8. */
  private static Shader compute(String body) {
    return Shader.of(
            "a.comp",
            """
            #version 450
            #extension GL_KHR_shader_subgroup_arithmetic : require
            #extension GL_KHR_shader_subgroup_shuffle : require
            layout(local_size_x = 64) in;
            layout(binding = 0) buffer Data { int zero; int values[]; };
            shared int tile[64];
            void main() { int i = int(gl_LocalInvocationIndex);
            %s
            }
            """
                .formatted(body))
        .set("zero", 0)
        .set("values", new int[64]);
  }

  /** The body starts on line 6. */
  private static Shader fragment(String body) {
    return Shader.of(
            "a.frag",
            """
            #version 450
            layout(binding = 0) uniform sampler2D image;
            layout(location = 0) out vec4 color;
            void halve(vec2 from, out vec2 to) { to = from / 2.0; }
            void main() { float x = gl_FragCoord.x - 1.5;
            %s
            }
            """
                .formatted(body))
        .set("image", Picture.blank(2, 2));
  }

  private static void assertFault(ThrowingCallable job, String message) {
    assertThatExceptionOfType(ShaderFaultException.class)
        .isThrownBy(job)
        .withMessage(message)
        .matches(fault -> fault.kind() == ShaderFaultException.Kind.UNDEFINED_BEHAVIOUR);
  }

  @Test
  void writePastABufferNamesIndexAndSize() {
    assertFault(
        () -> compute("values[i + 1] = 7;").dispatch(1),
        "a.comp:8: out-of-bounds write in invocation 63,0,0: 7 to 'values[64]', in a buffer of 260 bytes.");
  }

  @Test
  void writePastALocalArrayNamesItsType() {
    assertFault(
        () -> compute("int few[4]; few[i] = i;").dispatch(1),
        "a.comp:8: out-of-bounds write in invocation 4,0,0: 4 to 'few[4]', past the bounds of int[4].");
  }

  @Test
  void divergentBarrierNamesAnAbsentInvocation() {
    assertFault(
        () -> compute("if (i < 40)\nbarrier();").dispatch(1),
        "a.comp:9: divergent barrier in invocation 0,0,0: only 40 of the workgroup's 64 invocations reach it, and invocation 40,0,0 does not. Move it to where all of them run.");
  }

  @Test
  void raceNamesBothAccesses() {
    assertFault(
        () -> compute("tile[i] = i;\nvalues[i] = tile[63 - i];").dispatch(1),
        "a.comp:9: data race on workgroup memory: invocation 0,0,0 reads 'tile[63]', which invocation 63,0,0 wrote at a.comp:8. Put a barrier between the two, or use atomics.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tile[0] = i;",
        "tile[i] = i; barrier(); int other = tile[63 - i]; tile[i] = other;",
        "if (i == 0) tile[0] = 0; atomicAdd(tile[0], 1);",
        "tile[i] = 0; barrier(); atomicAdd(tile[0], 1); values[i] = tile[0];",
        "tile[i] = i; subgroupBarrier(); values[i] = tile[i ^ 32];",
        "tile[i] = 0; barrier(); values[i] = tile[0]; subgroupBarrier(); if (i == 63) tile[0] = 1;"
      })
  void everyMissingBarrierIsARace(String body) {
    assertThatExceptionOfType(ShaderFaultException.class)
        .isThrownBy(() -> compute(body).dispatch(1))
        .withMessageContaining("data race");
  }

  @Test
  void undefinedMathsReachingAnOutputNamesBothLines() {
    assertFault(
        () -> fragment("float y = pow(x, 1.5);\ncolor = vec4(0, y, 0, 1);").render(4, 1),
        "a.frag:7: an undefined value reaches output 'color' (location 0), component y, in pixel 0,0. It comes from pow of a negative base at a.frag:6 (operands: -1.0, 1.5).");
  }

  @Test
  void unwrittenComponentOfTheTargetIsAFault() {
    assertFault(
        () -> fragment("color.rgb = vec3(1);").run(At.pixel(3, 5)),
        "a.frag: an undefined value reaches output 'color' (location 0), component w, in pixel 3,5. It comes from 'color' (location 0), which has not been written.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "values[i] = 6 / zero; | 'values[0]' in invocation 0,0,0. It comes from integer division by zero at a.comp:8 (operands: 6, 0).",
        "int n; if (i != 2) n = 1; if (n > 0) values[i] = 1; | a branch in invocation 2,0,0. It comes from 'n', which has not been written.",
        "int n; values[n] = 1; | an address in invocation 0,0,0. It comes from 'n', which has not been written.",
        "values[i] = tile[i]; | 'values[0]' in invocation 0,0,0. It comes from 'tile', which has not been written.",
        "int n; if (i != 5) n = 1; values[i] = subgroupShuffleXor(n, 1); | 'values[4]' in invocation 4,0,0. It comes from 'n', which has not been written.",
        "values[i] = values[i + 1]; | 'values[63]' in invocation 63,0,0. It comes from an out-of-bounds read of 'values[64]', in a buffer of 260 bytes, at a.comp:8."
      })
  void undefinedValueNamesSinkAndOrigin(String body, String rest) {
    assertFault(() -> compute(body).dispatch(1), "a.comp:8: an undefined value reaches " + rest);
  }

  @Test
  void vertexIsNamedByItsIndex() {
    Shader shader =
        Shader.of(
            "a.vert",
            "#version 450\nvoid main() { gl_Position = vec4(normalize(vec3(gl_VertexIndex - 1)), 1); }");
    String message =
        "a.vert:2: an undefined value reaches output 'gl_Position' in vertex 1. It comes from normalize of a zero vector at a.vert:2 (operands: (0.0, 0.0, 0.0)).";
    assertFault(() -> shader.run(At.vertex(1)), message);
    assertFault(
        () ->
            Pipeline.of(shader, fragment("color = vec4(1);"))
                .draw(Mesh.of(Topology.TRIANGLE_LIST, 3), 2, 2),
        message);
  }

  @Test
  void undefinedVaryingIsAFaultOnlyIfTheNextStageReadsIt() {
    Shader vertex =
        Shader.of(
            "a.vert",
            """
            attribute vec4 position;
            varying float unwritten, undefined, shade;
            void main() { undefined = sqrt(position.x - 9.0); shade = 1.0; gl_Position = position; }
            """);
    Mesh mesh = Mesh.of(Topology.TRIANGLE_LIST, 3).with("position", 2, -1, -1, 3, -1, -1, 3);
    String fragment =
        "varying float unwritten, undefined, shade;\nvoid main() { gl_FragColor = vec4(%s); }";

    Pipeline ignoring = Pipeline.of(vertex, Shader.of("a.frag", fragment.formatted("shade")));
    assertThat(ignoring.draw(mesh, 2, 2).pixel(0, 0)).containsOnly(1);

    Pipeline reading = Pipeline.of(vertex, Shader.of("a.frag", fragment.formatted("undefined")));
    assertThatExceptionOfType(ShaderFaultException.class)
        .isThrownBy(() -> reading.draw(mesh, 2, 2))
        .withMessageContaining("an undefined value reaches output 'undefined'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "vec4 part; part.x = 1.0; vec4 copy = part; color = copy.xxxx;",
        "vec2 part, half_; part.y = 2.0; halve(part, half_); color = vec4(half_.y);",
        "color = vec4(mix(1.0, sqrt(x), x > 0.0));",
        "float y; if (x > 0.0) y = 1.0; color = vec4(x > 0.0 ? y : 1.0);",
        "color = vec4(sqrt(x) + 1.0); color = vec4(1);",
        "color = vec4(1.0 + sqrt(x)); if (x < 0.0) discard;",
        "color = vec4(1) + texture(image, vec2(-5, 9));",
        "float few[3]; few[int(x + 1.0)] = 1.0; color = vec4(few[int(x + 1.0)]);",
        "if (sqrt(1.0 - x) > 9.0) discard; color = vec4(dFdx(x));"
      })
  void correctFragmentShaderRaisesNothing(String body) {
    assertThat(fragment(body).render(3, 1).pixel(2, 0)).containsOnly(1);
  }

  @Test
  void componentThatTheTargetLacksNeedNotBeWritten() {
    Picture target = Picture.blank(1, 1, Format.R32G32_SFLOAT);
    fragment("color.xy = vec2(3);").render(target);
    assertThat(target.pixel(0, 0)).startsWith(3, 3);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tile[i] = 1; barrier(); values[i] = tile[63 - i];",
        "tile[i] = 1; subgroupBarrier(); values[i] = tile[i ^ 1];",
        "if (i == 0) tile[0] = 0; barrier(); atomicAdd(tile[0], 1); barrier(); values[i] = tile[0] - 63;",
        "tile[0] = 1; barrier(); values[i] = tile[0];",
        "int n; tile[i] = n; values[i] = 1;",
        "int n; values[i] = 1 + (n & zero);",
        "int n; values[i] = 1; if (i % 32 == 0) { n = 1; values[i] = subgroupAdd(n); }",
        "int next = values[i + 64]; values[i] = i < 0 ? next : 1;"
      })
  void correctComputeShaderRaisesNothing(String body) {
    Shader shader = compute(body).on(new CheckedEngine());
    assertThat(shader.dispatch(9).get("values").ints()).containsOnly(1);
  }

  @Test
  void listenerHearsOfEachInvocationAndTheJobEnds() {
    List<Fault> faults = new ArrayList<>();
    Picture picture =
        fragment("color = vec4(sqrt(x - 1.0));").on(new CheckedEngine(faults::add)).render(4, 1);
    assertThat(faults).extracting(Fault::invocation).containsExactly(List.of(0, 0), List.of(1, 0));
    assertThat(picture.pixel(3, 0)).containsOnly(1);
  }

  @Test
  void shaderStaysUsableAfterAFault() {
    Shader shader = compute("values[i] = 6 / zero;");
    assertThatExceptionOfType(ShaderFaultException.class).isThrownBy(() -> shader.dispatch(1));
    assertThat(shader.set("zero", 2).dispatch(1).get("values").ints()).containsOnly(3);
  }
}
