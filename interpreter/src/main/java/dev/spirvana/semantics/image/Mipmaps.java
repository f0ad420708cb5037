package dev.spirvana.semantics.image;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Frame;
import dev.spirvana.batch.Region;
import dev.spirvana.batch.Routine;
import dev.spirvana.batch.Routines;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.ir.Real;
import dev.spirvana.model.Type;
import dev.spirvana.program.Signature;
import dev.spirvana.resource.Image;
import dev.spirvana.resource.ImageView;
import dev.spirvana.resource.Sampler;
import dev.spirvana.resource.TexelCodec;
import dev.spirvana.semantics.Words;
import dev.spirvana.spirv.Dim;
import dev.spirvana.spirv.ImageFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Fills an image's smaller levels. */
public final class Mipmaps {
  private static final int LANES = 256;

  private Mipmaps() {}

  /**
   * Makes each level from the one before, as a linear blit does; sRGB is filtered in linear light.
   */
  public static void generate(Image image) {
    if (image.samples() > 1 || image.format().hasStencil()) {
      throw new InvalidInputException(
          "levels cannot be generated for a multisampled or stencil image");
    }
    for (int level = 1; level < image.levels(); level++) {
      generate(image, level);
    }
  }

  private static void generate(Image image, int level) {
    Builder builder = new Builder();
    Int region = builder.integer(Batch.FIRST_HOST);
    Int zero = builder.integer(0);
    int[] size = {image.width(level), image.height(level), image.depth(level)};
    Int rest = builder.lane().plus(builder.parameter(0));
    Bool exists = rest.lessThan(image.texelCount(level));
    List<Int> position = new ArrayList<>();
    for (int extent : size) {
      position.add(rest.remainder(zero.constant(extent), false));
      rest = rest.over(zero.constant(extent), false);
    }
    Type.Scalar texel =
        new Type.Scalar(image.format().isInteger() ? Type.Kind.UINT : Type.Kind.FLOAT, 32);
    Type.Image type =
        new Type.Image(
            texel,
            image.depth(0) > 1 ? Dim.Dim3D : Dim.Dim2D,
            true,
            false,
            false,
            ImageFormat.Unknown);
    IntFunction<Surface> surface =
        which ->
            new Surface(
                region,
                Signature.ImageShape.of(new ImageView(image, which, 1, 0, image.layers())),
                true);
    List<Real> centre =
        Words.generate(
            type.axes(), axis -> position.get(axis).toFloat().plus(0.5).over(size[axis]));
    List<Int> value =
        new Sampling(
                surface.apply(level - 1),
                Sampler.of(Sampler.Filter.LINEAR, Sampler.AddressMode.CLAMP_TO_EDGE),
                type)
            .filter(
                new Sampling.Request(centre, rest.toFloat(), List.of(), null),
                zero,
                Sampler.Filter.LINEAR);
    Surface target = surface.apply(level);
    target.store(
        target.locate(position, rest, zero, zero),
        exists,
        TexelCodec.encode(image.format(), value));

    Frame frame = new Frame(new Batch(LANES));
    frame.batch().setRegion(Batch.FIRST_HOST, Region.of(image.words()));
    frame.confine(0, LANES);
    Routine routine = new Routines(frame, Frame.FIRST_FREE).compile(builder.nodes(), List.of());
    for (int first = 0; first < image.texelCount(level); first += LANES) {
      frame.batch().parameters()[0] = first;
      routine.run(frame);
    }
  }
}
