package dev.spirvana.semantics.image;

import dev.spirvana.ir.Address;
import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.program.Signature;
import dev.spirvana.resource.Image;
import dev.spirvana.resource.TexelCodec;
import java.util.ArrayList;
import java.util.List;

/**
 * The texels of an image view, as expressions see them. Levels and layers count from the view's
 * first.
 */
public final class Surface {
  private final Int region;
  private final Signature.ImageShape shape;
  private final boolean mutable;

  /**
   * The image whose {@link Image#words} are a region; {@code mutable} if anything writes them
   * during a run.
   */
  public Surface(Int region, Signature.ImageShape shape, boolean mutable) {
    this.region = region;
    this.shape = shape;
    this.mutable = mutable;
  }

  public Signature.ImageShape shape() {
    return shape;
  }

  private Int header(int field, Int offset) {
    return region.builder().address(region, offset).plus(field).immutable().load();
  }

  /** The width, height or depth of a level. */
  public Int extent(int axis, Int level) {
    Int full = header(Image.EXTENTS + axis, level.constant(0));
    Int shift = level.plus(shape.baseLevel());
    return shift.node().isConstant(0) ? full : full.shiftRight(shift).max(1);
  }

  /** See {@link Image#pitch}. */
  private Int pitch(Int level) {
    Int width = extent(0, level);
    // Only a remainder of zero borrows from the bits above it.
    Int padded = width.and(Image.PADDED_WIDTHS - 1).minus(1).and(Image.PADDED_WIDTHS);
    return width.plus(
        padded.shiftRight(Integer.numberOfTrailingZeros(Image.PADDED_WIDTHS / Image.ROW_PADDING)));
  }

  /** The distance from a texel to the next along an axis. */
  Int stride(int axis, Int level) {
    return switch (axis) {
      case 0 -> level.constant(1);
      case 1 -> pitch(level);
      default -> pitch(level).times(extent(1, level));
    };
  }

  /** The distance from one word of a texel to the next. */
  public Int planeStride() {
    return header(Image.PLANE_STRIDE, region.constant(0));
  }

  /**
   * The first word of a texel, with no check of bounds.
   *
   * @param position x, and y and z if the image has them
   */
  public Address locate(List<Int> position, Int layer, Int sample, Int level) {
    Int index = layer.plus(shape.baseLayer()).times(shape.samples()).plus(sample);
    if (position.size() < 2) {
      index = index.times(extent(1, level));
    }
    for (int axis = position.size() - 1; axis > 0; axis--) {
      index = index.times(extent(axis, level)).plus(position.get(axis));
    }
    Int row = index.times(pitch(level));
    Int start = header(Image.LEVEL_START, level.plus(shape.baseLevel()));
    // With one level, the start is the same in all lanes and costs nothing as a displacement.
    return shape.levels() == 1
        ? new Address(region, row.plus(position.get(0)), start, mutable)
        : new Address(region, row.plus(start).plus(position.get(0)), region.constant(0), mutable);
  }

  /** A word of a texel buffer, which has no header. */
  Address word(Int index) {
    return new Address(region, index, index.constant(0), mutable);
  }

  /** The number of texels in a texel buffer. */
  Int bufferLength() {
    Builder builder = region.builder();
    return builder
        .word(builder.node(Basic.SIZE, region.node()))
        .over(builder.integer(shape.format().bytes()), false);
  }

  /** Whether a texel exists. */
  public Bool contains(List<Int> position, Int layer, Int sample, Int level) {
    Bool inside =
        layer
            .below(shape.layers())
            .and(sample.below(shape.samples()))
            .and(level.below(shape.levels()));
    for (int axis = position.size() - 1; axis >= 0; axis--) {
      inside = inside.and(position.get(axis).below(extent(axis, level)));
    }
    return inside;
  }

  /** A texel's packed words; see {@link TexelCodec}. */
  public List<Int> load(Address texel) {
    List<Int> words = new ArrayList<>();
    for (int plane = 0; plane < shape.format().words(); plane++) {
      words.add(texel.plus(planeStride().times(plane)).load());
    }
    return words;
  }

  public void store(Address texel, Bool mask, List<Int> words) {
    for (int plane = 0; plane < words.size(); plane++) {
      texel.plus(planeStride().times(plane)).store(mask, words.get(plane));
    }
  }
}
