package dev.spirvana;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.spirvana.device.Device;
import dev.spirvana.jit.Jit;
import dev.spirvana.resource.Buffer;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.Image;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class TieringTest {
  private static final int SIZE = 128;

  /** A divergent loop, a regular and a scattered lookup, and a derivative. */
  private static final String BUSY =
      """
      layout(binding = 0) uniform sampler2D pattern;
      layout(location = 0) out vec4 color;
      void main() {
        vec2 uv = gl_FragCoord.xy / 128.0, z = uv;
        int turns = 0;
        while (turns < 24 && dot(z, z) < 4.0) {
          z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + uv - 0.6;
          turns++;
        }
        color = texture(pattern, uv) * texture(pattern, fract(z)) + fwidth(uv.x * turns);
      }
      """;

  @Test
  void aTinyJobStaysInTheInterpreter() {
    Device device = new Device(Jit.tiered(), 1);
    Sources.glsl("busy.frag", BUSY).withPlaceholders().on(device).run();
    assertThat(device.explain()).startsWith("busy.frag (fragment): interpreter: too little work");
  }

  @Test
  void aLongLoopInALoneInvocationIsCompiled() {
    Device device = new Device(Jit.tiered(), 1);
    Shader sum =
        Sources.glsl(
            "sum.frag",
            """
            layout(location = 0) out uint total;
            void main() {
              uint sum = 0u;
              for (uint i = 1u; i <= 60000u; i++) sum += i;
              total = sum;
            }
            """);
    assertThat(sum.on(device).run().get("total").asLong()).isEqualTo(60000L * 60001 / 2);
    assertThat(device.explain()).contains("shared loops");
  }

  @Test
  void aLoopThatPicksOneChannelOfEachSampleReadsNoOthers() {
    Device device = new Device(Jit.eager(), 1);
    Sources.glsl(
            "fringes.frag",
            """
            layout(binding = 0) uniform sampler2D picture;
            layout(location = 0) out vec3 color;
            void main() {
              for (int i = 0; i < 3; i++) {
                vec2 at = sin(gl_FragCoord.xy * float(i + 1));
                color[i] = pow(texelFetch(picture, ivec2(at), 0), exp(sin(at.xyxy)))[i];
              }
            }
            """)
        .set("picture", new Image(Format.R32G32B32A32_SFLOAT, 4, 4))
        .on(device)
        .render(8, 8);

    // As a loop, it would read four channels.
    assertThat(
            device
                .explain()
                .lines()
                .filter(line -> line.contains("READ 0x40") && !line.contains("uniform")))
        .hasSize(3);
  }

  @Test
  void aLargeDispatchInWiderBatchesGivesEachInvocationItsId() {
    Buffer ids = new Buffer(4L * 24 * 3001);
    Sources.glsl(
            "ids.comp",
            """
            layout(local_size_x = 24) in;
            layout(binding = 0) buffer Ids { uint ids[]; };
            void main() { ids[gl_GlobalInvocationID.x] += gl_WorkGroupID.x * 24 + gl_LocalInvocationIndex; }
            """)
        .set("Ids", ids)
        .on(new Device(Jit.tiered(), 2))
        .dispatch(3001, 1, 1);
    assertThat(Arrays.mismatch(ids.words(), IntStream.range(0, 24 * 3001).toArray())).isEqualTo(-1);
  }

  /** The timeout only ends a hang: the test waits for the JVM, however long it takes. */
  @Test
  @Timeout(300)
  void aHotShaderReachesKernelsThatKeepItsBitsAndAllocateNothing() {
    Shader shader = Sources.glsl("busy.frag", BUSY).withPlaceholders();
    int[] expected = shader.render(SIZE, SIZE).image().readPacked(0);
    Device device = new Device(Jit.tiered(), 1);
    Shader tiered = shader.on(device);
    Picture picture = tiered.render(SIZE, SIZE);
    while (!device.explain().contains("): vector kernels")
        || device.explain().contains("WARMING")) {
      tiered.render(picture);
      assertThat(Arrays.mismatch(picture.image().readPacked(0), expected)).isEqualTo(-1);
    }
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long least = Long.MAX_VALUE;
    for (int frame = 0; frame < 20; frame++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      tiered.render(picture);
      least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
    }
    assertThat(Arrays.mismatch(picture.image().readPacked(0), expected)).isEqualTo(-1);
    // One boxed vector in a kernel would already make more than this.
    assertThat(least).isLessThan(64 * 1024);
  }
}
