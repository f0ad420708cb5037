package dev.spirvana.raster.internal;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.raster.Conventions;
import dev.spirvana.raster.DepthState;
import dev.spirvana.raster.Framebuffer;
import dev.spirvana.raster.PipelineState;
import dev.spirvana.raster.Rasterization;
import dev.spirvana.raster.Viewport;
import dev.spirvana.resource.ImageView;
import dev.spirvana.spirv.BuiltIn;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What set-up needs to know of the state, the framebuffer and the rows of the last stage's outputs;
 * -1 is no row.
 */
final class SetupPlan {
  private static final int MAX_DISTANCES = 8;

  final Rasterization rasterization;
  final DepthState.Bias bias;
  final boolean openGl;
  final boolean clipsDepth;

  /** The z / w of the near plane. */
  final double nearZ;

  final Framebuffer target;
  final Ports outputs;
  final Window[] windows;

  /** The bits of the depth attachment, or 0 if it has floats. */
  final int depthBits;

  final int positionRow;
  final int pointSizeRow;
  final int layerRow;
  final int viewportRow;
  final int primitiveIdRow;
  final int clipDistanceRow;
  final int clipDistances;
  final int cullDistanceRow;
  final int cullDistances;

  final Varying[] varyings;
  final int[] varyingRows;

  /** Which of the varyings are interpolated 16-bit floats. */
  final int[] halfVaryings;

  SetupPlan(
      PipelineState state,
      Framebuffer target,
      Ports outputs,
      List<Ports.Link> links,
      List<Varying> varyings) {
    this.target = target;
    this.outputs = outputs;
    this.varyings = varyings.toArray(new Varying[0]);
    varyingRows = links.stream().mapToInt(Ports.Link::row).toArray();
    halfVaryings =
        IntStream.range(0, varyings.size())
            .filter(i -> !varyings.get(i).flat() && varyings.get(i).input().isHalf())
            .toArray();
    rasterization = state.rasterization();
    bias = state.depth().bias();
    openGl = state.conventions() == Conventions.OPENGL;
    clipsDepth = !state.depth().clamp();
    nearZ = openGl ? -1 : 0;
    List<Viewport> viewports = Window.viewports(state, target);
    windows = new Window[viewports.size()];
    Arrays.setAll(
        windows,
        i -> Window.of(viewports.get(i), Box.scissor(state, i, target), state.conventions()));
    ImageView depth = target.depthStencil();
    depthBits =
        depth == null
            ? 0
            : depth.image().format().channel(0).map(channel -> channel.bits() % 32).orElse(0);
    positionRow = outputs.count(BuiltIn.Position) == 4 ? outputs.row(BuiltIn.Position) : -1;
    pointSizeRow = outputs.row(BuiltIn.PointSize);
    layerRow = outputs.row(BuiltIn.Layer);
    viewportRow = outputs.row(BuiltIn.ViewportIndex);
    primitiveIdRow = outputs.row(BuiltIn.PrimitiveId);
    clipDistanceRow = outputs.row(BuiltIn.ClipDistance);
    clipDistances = outputs.count(BuiltIn.ClipDistance);
    cullDistanceRow = outputs.row(BuiltIn.CullDistance);
    cullDistances = outputs.count(BuiltIn.CullDistance);
    if (Math.max(clipDistances, cullDistances) > MAX_DISTANCES) {
      throw new InvalidInputException(
          "a shader has at most " + MAX_DISTANCES + " clip distances and as many cull distances");
    }
  }
}
