package dev.spirvana.raster.internal;

import dev.spirvana.ir.Address;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.program.Signature;
import dev.spirvana.resource.Channel;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.ImageView;
import dev.spirvana.semantics.image.Surface;
import java.util.List;
import java.util.stream.IntStream;

/**
 * An image that a fragment harness draws to.
 *
 * @param region holds the image or, in a {@linkplain FragmentLanes#staged staged} batch, a row of
 *     lanes for each plane of each slot
 */
record Attachment(int region, Signature.ImageShape shape) {
  /** The one level of a view that is drawn to. */
  static Attachment of(int region, ImageView view) {
    return new Attachment(
        region,
        new Signature.ImageShape(
            view.image().format(),
            view.image().samples(),
            view.baseLevel(),
            1,
            view.baseLayer(),
            view.layers()));
  }

  /** A channel's bits in the word that holds them. */
  static int mask(Channel channel) {
    return channel.bits() >= 32 ? -1 : ((1 << channel.bits()) - 1) << (channel.offset() % 32);
  }

  Format format() {
    return shape.format();
  }

  /** The words of one of each lane's samples. */
  List<Address> locate(FragmentLanes lanes, Builder builder, int slot) {
    Surface surface = new Surface(builder.integer(region), shape, true);
    Address first =
        lanes.staged()
            ? builder
                .address(builder.integer(region), builder.lane())
                .plus(Staging.MARGIN + slot * format().words() * Staging.STRIDE)
            : surface.locate(
                List.of(lanes.x(builder), lanes.y(builder)),
                lanes.layer(builder),
                lanes.sample(builder, slot),
                builder.integer(0));
    Int stride = lanes.staged() ? builder.integer(Staging.STRIDE) : surface.planeStride();
    return IntStream.range(0, format().words())
        .mapToObj(plane -> first.plus(stride.times(plane)))
        .toList();
  }
}
