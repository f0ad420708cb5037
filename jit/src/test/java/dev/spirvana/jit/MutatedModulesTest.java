package dev.spirvana.jit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spirvana.error.SpirvanaException;
import dev.spirvana.source.CompileOptions;
import dev.spirvana.source.Source;
import dev.spirvana.source.SourceCompiler;
import dev.spirvana.spirv.Binary;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MutatedModulesTest {
  /** Raise it for a long run. */
  private static final int MUTANTS = Integer.getInteger("spirvana.mutants", 1000);

  private static final String SHADER =
      """
      #version 460
      #extension GL_KHR_shader_subgroup_arithmetic : require
      #extension GL_EXT_shader_explicit_arithmetic_types : require
      layout(constant_id = 0) const int N = 3;
      struct Light { vec3 at; mat2x3 m; };
      layout(binding = 0, row_major) buffer Data { uint count; int16_t small; Light lights[]; } data;
      layout(binding = 1) uniform sampler2D colour;
      layout(binding = 2, r32ui) uniform uimage2D counts;
      layout(location = 0) in vec4 position;
      layout(location = 0) out vec4 result;
      float shade(Light light, inout int steps) {
        while (steps++ < N * 2) { if (position.x > steps) return length(light.m * position.xy); }
        return modf(light.at[steps], result.w);
      }
      void main() {
        float weights[N + 1];
        int steps = data.small;
        for (int i = 0; i < data.lights.length(); i++) {
          switch (i) {
            case 0: weights[steps] = shade(data.lights[i], steps);
            case 1: result.xz += textureGather(colour, position.yw, 1).wx; continue;
            default: if (position.z < 0 && subgroupAdd(steps) > 4) discard;
          }
        }
        imageAtomicAdd(counts, ivec2(position), atomicAdd(data.count, uint(double(steps) / 3)));
        result *= texelFetch(colour, ivec2(steps), 0) + dFdx(weights[steps]);
      }
      """;

  @ParameterizedTest(name = "optimized: {0}")
  @ValueSource(booleans = {false, true})
  void eachRunsOrIsRefusedWithAMessage(boolean optimized) {
    CompileOptions options = CompileOptions.DEFAULTS.withDebugInfo(false).withOptimize(optimized);
    Binary module =
        Binary.of(
            SourceCompiler.installed().compile(new Source("a.frag", SHADER), options).words());
    Mutants.run(module.words());
    int refused = 0;
    for (int seed = 0; seed < MUTANTS; seed++) {
      try {
        Mutants.run(Mutants.mutate(module, new SplittableRandom(seed)));
      } catch (SpirvanaException e) {
        refused++;
      } catch (RuntimeException | AssertionError e) {
        throw new AssertionError("seed " + seed, e);
      }
    }
    assertThat(refused).isStrictlyBetween(MUTANTS / 10, MUTANTS - MUTANTS / 20);
  }
}
