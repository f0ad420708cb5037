package dev.spirvana.debugger;

import dev.spirvana.At;
import dev.spirvana.Shader;
import java.util.List;
import java.util.Map;

/** Shaders for the tests. Each starts on line 1, so line numbers can be counted here. */
final class Shaders {
  static final String SQUARES =
      """
      #version 450
      layout(location = 0) out vec4 color;
      struct Light { vec3 direction; float power; };
      float square(float x) {
        float y = x * x;
        return y;
      }
      void main() {
        float sum = 0.0;
        Light light = Light(vec3(0, 1, 0), gl_FragCoord.y);
        for (int i = 0; i < 3; i++) {
          float term = square(gl_FragCoord.x + float(i));
          sum += term;
        }
        color = vec4(sum, light.power, dFdx(sum), 1);
      }
      """;

  /** Diverges, and writes to workgroup memory, a buffer (with atomics too) and an image. */
  static final String SCATTER =
      """
      #version 450
      layout(local_size_x = 8) in;
      layout(binding = 0) buffer Data { uint total; float values[]; };
      layout(binding = 1, rgba32f) uniform image2D picture;
      shared float tile[8];
      float twice(float x) { return x + x; }
      void main() {
        uint id = gl_GlobalInvocationID.x;
        for (int round = 0; round < 40; round++) {
          tile[id % 8] = values[id] + float(round + id);
          barrier();
          if ((id + round) % 3 == 0) {
            values[id] = twice(tile[(id + 1) % 8]) * 0.25;
          } else {
            atomicAdd(total, id);
          }
          imageStore(picture, ivec2(id, round % 2), vec4(values[id], round, id, 1));
          barrier();
        }
      }
      """;

  private Shaders() {}

  static Debugger squares() {
    return Debugger.open(Target.of(Shader.of("squares.frag", SQUARES), At.pixel(3, 2)));
  }

  static Shader scatter() {
    return Shader.of("scatter.comp", SCATTER)
        .set("Data", Map.of("total", 0, "values", new float[24]))
        .set(
            "picture",
            Map.of(
                "format",
                "R32G32B32A32_SFLOAT",
                "size",
                List.of(24, 2),
                "texels",
                new float[48][4]));
  }

  static int line(Debugger debugger) {
    return debugger.stack().get(0).line().line();
  }
}
