import dev.spirvana.*;
import dev.spirvana.device.Device;
import dev.spirvana.raster.*;
import dev.spirvana.resource.*;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Deferred shading in two subpasses, into the PNG file that its argument names. Run it from the root. */
public class Deferred {
  private static final int SIZE = 400;
  private static final Device DEVICE = Options.DEFAULTS.device();

  public static void main(String[] args) {
    Image positions = new Image(Format.R32G32B32A32_SFLOAT, SIZE, SIZE);
    Image normals = new Image(Format.R16G16B16A16_SFLOAT, SIZE, SIZE);
    Image albedos = new Image(Format.R8G8B8A8_UNORM, SIZE, SIZE);
    Image depth = new Image(Format.D32_SFLOAT, SIZE, SIZE);
    Attachments.clearDepth(depth.whole(), 1);
    Picture picture = Picture.blank(SIZE, SIZE);

    GraphicsPipeline surfaces = pipeline(
        PipelineState.builder().depth(DepthState.LESS), load("spheres.vert"), load("surface.frag"));
    GraphicsPipeline lights = pipeline(
        PipelineState.builder(),
        load("lights.frag").set("positions", positions).set("normals", normals).set("albedos", albedos));

    RenderPass.of(
            new RenderPass.Subpass(
                Framebuffer.of(positions, normals, albedos, depth),
                target -> surfaces.draw(target, Draw.vertices(24 * 12 * 6).withInstances(0, 144))),
            new RenderPass.Subpass(
                Framebuffer.of(picture.image()), target -> lights.fill(target, Varyings.NONE)))
        .run(DEVICE);
    picture.writePng(Path.of(args[0]));
  }

  private static Shader load(String name) {
    return Shader.load(Path.of("examples/deferred", name));
  }

  private static GraphicsPipeline pipeline(PipelineState.Builder state, Shader... shaders) {
    List<ShaderStage> stages = Stream.of(shaders).map(Shader::toStage).toList();
    return new GraphicsPipeline(DEVICE, stages, state.build(), System.err::println);
  }
}
