package dev.spirvana.benchmarks.workload;

import dev.spirvana.Shader;
import dev.spirvana.device.Device;
import dev.spirvana.device.Dispatch;
import dev.spirvana.raster.Attachments;
import dev.spirvana.raster.Blend;
import dev.spirvana.raster.DepthState;
import dev.spirvana.raster.Draw;
import dev.spirvana.raster.Framebuffer;
import dev.spirvana.raster.GraphicsPipeline;
import dev.spirvana.raster.PipelineState;
import dev.spirvana.raster.ShaderStage;
import dev.spirvana.resource.Buffer;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.Image;
import dev.spirvana.source.Stage;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Supplier;

/** Small jobs that each stress one part of an engine. The shaders lie beside this class. */
public enum CoreJob {
  /** A loop of image reads and additions. */
  IMAGE_SUM("image-sum.frag", Map.of("source", () -> noise(Format.R32G32B32A32_SFLOAT, 1, 1, 1))),
  /** Reads of input attachments, one of them multisampled. */
  SUBPASS(
      "subpass.frag",
      Map.of(
          "albedo", () -> noise(Format.R8G8B8A8_UNORM, 1, 1, 1),
          "light", () -> noise(Format.R32G32B32A32_SFLOAT, 1, 1, 4))),
  /** Bilinear reads of a turned texture. */
  SAMPLING("sampling.frag", Map.of("picture", () -> noise(Format.R8G8B8A8_UNORM, 1, 1, 1))),
  /** Trilinear reads of a cube map. */
  CUBE("cube.frag", Map.of("sky", () -> noise(Format.R8G8B8A8_UNORM, 6, 6, 1))),
  /** A loop whose length differs from pixel to pixel. */
  DIVERGENCE("divergence.frag", Map.of()),
  /** Nested calls of functions that use the standard library. */
  CALLS("calls.frag", Map.of()),
  /** A prefix sum in workgroup memory. */
  BARRIERS("barriers.comp", Map.of("Sums", () -> new Buffer(4L * CoreJob.SIZE * CoreJob.SIZE))),
  /** Triangles of about two pixels. */
  TRIANGLES("triangles.frag", Map.of()),
  /** Overlapping triangles of some hundred pixels, with a depth test. */
  DEPTH("triangles.frag", Map.of()),
  /** The same triangles, blended. */
  BLENDING("triangles.frag", Map.of());

  /** The pixels along a side of every picture. A dispatch has an invocation for each pixel. */
  public static final int SIZE = 128;

  private static final int TRIANGLE_COUNT = 4096;
  private static final int SHARD_COUNT = 256;
  private static final Map<String, byte[]> COMPILED = new HashMap<>();

  private final String file;

  @SuppressWarnings("ImmutableEnumChecker") // Map.of, of functions with no state.
  private final Map<String, Supplier<Object>> inputs;

  CoreJob(String file, Map<String, Supplier<Object>> inputs) {
    this.file = file;
    this.inputs = inputs;
  }

  /** Loads the job anew from SPIR-V, and gives what runs one frame of it. */
  public Runnable prepare(Device device) {
    Shader shader = Shader.of(file + ".spv", spirv(file));
    for (Map.Entry<String, Supplier<Object>> input : inputs.entrySet()) {
      shader = shader.set(input.getKey(), input.getValue().get());
    }
    ShaderStage stage = shader.toStage();
    if (shader.stage() == Stage.COMPUTE) {
      Dispatch dispatch = new Dispatch(device, stage.entry(), stage.bindings(), line -> {});
      int groups = SIZE * SIZE / stage.entry().workgroupSize()[0];
      return () -> dispatch.run(groups, 1, 1);
    }
    boolean shards = this == DEPTH || this == BLENDING;
    String vertex = shards ? "shards.vert" : this == TRIANGLES ? "triangles.vert" : "cover.vert";
    List<ShaderStage> stages = List.of(Shader.of(vertex + ".spv", spirv(vertex)).toStage(), stage);
    PipelineState state =
        PipelineState.builder()
            .depth(this == DEPTH ? DepthState.LESS : DepthState.OFF)
            .blends(this == BLENDING ? Blend.ALPHA : Blend.OFF)
            .build();
    GraphicsPipeline pipeline = new GraphicsPipeline(device, stages, state, line -> {});
    Image depths = new Image(Format.D32_SFLOAT, SIZE, SIZE);
    Framebuffer target = Framebuffer.of(new Image(Format.R8G8B8A8_UNORM, SIZE, SIZE), depths);
    Draw draw = Draw.vertices(3 * (shards ? SHARD_COUNT : this == TRIANGLES ? TRIANGLE_COUNT : 1));
    return () -> {
      if (this == DEPTH) {
        Attachments.clearDepth(depths.whole(), 1);
      }
      pipeline.draw(target, draw);
    };
  }

  /** One of the shaders beside this class, compiled once. */
  public static synchronized byte[] spirv(String file) {
    return COMPILED.computeIfAbsent(file, name -> spirv(Shader.of(name, source(name))));
  }

  /** A shader's module as the bytes of a SPIR-V file. */
  public static byte[] spirv(Shader shader) {
    int[] words = shader.entryPoint().module().binary().words();
    ByteBuffer bytes = ByteBuffer.allocate(4 * words.length).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asIntBuffer().put(words);
    return bytes.array();
  }

  /** The text of one of the shaders beside this class. */
  public static byte[] source(String file) {
    try (InputStream in = CoreJob.class.getResourceAsStream(file)) {
      return Objects.requireNonNull(in, file).readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Image noise(Format format, int layers, int levels, int samples) {
    Image image = new Image(format, SIZE, SIZE, 1, layers, levels, samples);
    Random random = new Random(1);
    boolean floats = format == Format.R32G32B32A32_SFLOAT;
    for (int level = 0; level < levels; level++) {
      int[] texels = new int[image.texelCount(level) * format.words()];
      Arrays.setAll(
          texels, i -> floats ? Float.floatToRawIntBits(random.nextFloat()) : random.nextInt());
      image.writePacked(level, texels);
    }
    return image;
  }
}
