package dev.spirvana.semantics.image;

import dev.spirvana.error.UnsupportedFeatureException;
import dev.spirvana.ir.Address;
import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.ir.Real;
import dev.spirvana.model.Type;
import dev.spirvana.resource.Channel;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.Sampler;
import dev.spirvana.resource.Sampler.AddressMode;
import dev.spirvana.resource.Sampler.Filter;
import dev.spirvana.resource.TexelCodec;
import dev.spirvana.semantics.Words;
import dev.spirvana.spirv.Dim;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Filtered lookups in one image with one sampler, as in the chapter "Image Operations" of Vulkan.
 */
final class Sampling {
  /**
   * Where to look.
   *
   * @param offset in texels; may be empty
   * @param reference the depth to compare each texel with
   */
  record Request(List<Real> coordinates, Real layer, List<Int> offset, @Nullable Real reference) {}

  private final Surface surface;
  private final Sampler sampler;
  private final Type.Image type;
  private final Format format;
  private final boolean cube;
  private final boolean normalized;

  Sampling(Surface surface, Sampler sampler, Type.Image type) {
    this.surface = surface;
    this.sampler = sampler;
    this.type = type;
    this.format = surface.shape().format();
    this.cube = type.dim() == Dim.Cube;
    this.normalized = cube || (sampler.normalized() && type.dim() != Dim.Rect);
    if (format.valueWords() > 4) {
      throw new UnsupportedFeatureException(
          "an image of " + format + " cannot be read through a sampler");
    }
  }

  /**
   * Of a depth and stencil texel, a shader that reads integers sees the stencil, and others the
   * depth.
   */
  static List<Int> aspect(Type.Image type, Format format, List<Int> value) {
    if (!format.hasStencil()) {
      return value;
    }
    Int zero = value.get(0).constant(0);
    return type.texel().kind() == Type.Kind.FLOAT
        ? List.of(value.get(0), zero, zero, value.get(3))
        : List.of(value.get(1), zero, zero, zero.constant(1));
  }

  private boolean givesIntegers() {
    return type.texel().kind() != Type.Kind.FLOAT;
  }

  private Stream<AddressMode> addressModes() {
    return IntStream.range(0, type.axes()).mapToObj(sampler::addressMode);
  }

  private boolean hasBorder() {
    return !cube && addressModes().anyMatch(AddressMode.CLAMP_TO_BORDER::equals);
  }

  List<Int> sample(Request request, Detail.Choice choice) {
    Builder builder = request.layer().builder();
    if (!sampler.dependsOnLod(surface.shape().levels()) || !normalized) {
      return filter(request, builder.integer(0), sampler.magFilter());
    }
    Detail detail = detail(request.coordinates(), choice);
    if (detail.spread().isEmpty() || givesIntegers()) {
      return sampleAt(request, detail.lod());
    }
    List<Real> sum = Collections.nCopies(4, builder.real(0));
    for (int tap = 1; tap <= sampler.maxAnisotropy(); tap++) {
      Real along = builder.real(tap).over(detail.taps().plus(1)).minus(0.5);
      List<Real> moved =
          Words.zip(
              detail.spread(), request.coordinates(), (step, centre) -> step.fma(along, centre));
      List<Int> colour =
          sampleAt(
              new Request(moved, request.layer(), request.offset(), request.reference()),
              detail.lod());
      Bool counts = builder.real(tap).atMost(detail.taps());
      sum =
          Words.zip(sum, colour, (total, part) -> counts.select(total.plus(part.asReal()), total));
    }
    return Words.map(sum, total -> total.over(detail.taps()).bits());
  }

  /** The level that would be read, and the level of detail before it is clamped. */
  List<Real> queryLod(List<Real> coordinates, Detail.Choice choice) {
    Detail detail = detail(coordinates, choice);
    return List.of(level(detail.lod()), detail.unclamped());
  }

  private Detail detail(List<Real> coordinates, Detail.Choice choice) {
    Int first = coordinates.get(0).bits().constant(0);
    return Detail.of(
        choice,
        sampler,
        change -> {
          List<Real> onImage =
              cube ? CubeFace.of(coordinates).projectChange(coordinates, change) : change;
          return Words.generate(
              type.axes(), axis -> onImage.get(axis).times(surface.extent(axis, first).toFloat()));
        });
  }

  private Real level(Real lod) {
    Real level = lod.clamp(0, surface.shape().levels() - 1);
    return sampler.mipmapMode() == Filter.NEAREST || givesIntegers()
        ? level.plus(0.5).ceil().minus(1)
        : level;
  }

  private List<Int> sampleAt(Request request, Real lod) {
    int last = surface.shape().levels() - 1;
    Real level = last == 0 ? lod.constant(0) : level(lod);
    Int finer = level.toInt();
    List<Int> minified = filter(request, finer, sampler.minFilter());
    if (last > 0 && sampler.mipmapMode() == Filter.LINEAR && !givesIntegers()) {
      minified =
          mix(
              minified,
              filter(request, finer.plus(1).min(last), sampler.minFilter()),
              level.minus(finer.toFloat()));
    }
    if (sampler.magFilter() == sampler.minFilter()) {
      return minified;
    }
    return Words.zip(
        minified,
        filter(request, finer.constant(0), sampler.magFilter()),
        (far, near) -> lod.greaterThan(0).select(far, near));
  }

  /** Exact at a weight of zero, and between equal values. */
  private static List<Int> mix(List<Int> from, List<Int> to, Real weight) {
    return Words.zip(
        from, to, (a, b) -> b.asReal().minus(a.asReal()).fma(weight, a.asReal()).bits());
  }

  /** One component of the four texels around a point, counter-clockwise from the lower left. */
  List<Int> gather(Request request, int component) {
    Footprint footprint =
        new Footprint(request, request.layer().bits().constant(0), Axis::pair, true);
    return Words.map(
        List.of(0b10, 0b11, 0b01, 0b00), corner -> footprint.value(corner).get(component));
  }

  List<Int> filter(Request request, Int level, Filter filter) {
    if (filter == Filter.NEAREST || givesIntegers()) {
      return new Footprint(request, level, Axis::nearest, false).value(0);
    }
    boolean bytes =
        request.reference() == null
            && !hasBorder()
            && format.channels().stream()
                .allMatch(c -> c.bits() == 8 && c.encoding() == Channel.Encoding.UNORM);
    // Whole codes interpolate exactly even at a weight of 1, which allows cheaper addressing.
    boolean adjacent =
        bytes
            && surface.shape().levels() == 1
            && !cube
            && addressModes().allMatch(AddressMode.CLAMP_TO_EDGE::equals);
    Footprint footprint =
        new Footprint(
            request,
            level,
            at ->
                adjacent
                    ? Axis.adjacent(at)
                    : bytes && at.repeatsOnce() ? Axis.repeating(at) : Axis.linear(at),
            true);
    List<List<Int>> corners =
        Words.generate(
            1 << type.axes(),
            corner ->
                bytes
                    ? codes(
                        adjacent ? footprint.fromFirst(corner) : footprint.packed(corner).get(0))
                    : footprint.value(corner));
    for (Axis axis : footprint.axes) {
      List<List<Int>> pairs = corners;
      corners =
          Words.generate(
              pairs.size() / 2, i -> mix(pairs.get(2 * i), pairs.get(2 * i + 1), axis.weight()));
    }
    return bytes ? normalize(corners.get(0)) : corners.get(0);
  }

  /**
   * The lowest bit of a channel as {@link #codes} leaves it: only the sign bit is worth a shift.
   */
  private static int codeOffset(Channel channel) {
    return channel.offset() % 24;
  }

  /**
   * Each 8-bit channel as a whole float, scaled by {@link #codeOffset}: filtering these saves
   * converting each texel.
   */
  private List<Int> codes(Int texel) {
    return Words.map(
        format.channels(),
        channel ->
            texel
                .shiftRight(channel.offset() - codeOffset(channel))
                .and(255 << codeOffset(channel))
                .toFloat()
                .bits());
  }

  private List<Int> normalize(List<Int> codes) {
    List<Int> value = new ArrayList<>(TexelCodec.decode(format, List.of(codes.get(0).constant(0))));
    for (int i = 0; i < codes.size(); i++) {
      Channel channel = format.channels().get(i);
      value.set(
          channel.component(),
          TexelCodec.fraction(codes.get(i).asReal(), 255 << codeOffset(channel)).bits());
    }
    return value;
  }

  /**
   * The texels around a point in one level. Bit {@code n} of a corner chooses the second texel
   * along axis {@code n}.
   */
  private final class Footprint {
    private final Request request;
    private final Int level;
    private final Int layer;
    private final @Nullable CubeFace face;
    private final boolean seamless;
    private final List<Axis> axes;

    Footprint(
        Request request, Int level, Function<Axis.Position, Axis> cover, boolean crossesEdges) {
      this.request = request;
      this.level = level;
      this.face = cube ? CubeFace.of(request.coordinates()) : null;
      this.seamless = cube && crossesEdges;
      int faces = cube ? 6 : 1;
      this.layer =
          type.arrayed()
              ? request
                  .layer()
                  .clamp(0, surface.shape().layers() / faces - 1)
                  .roundSmall()
                  .times(faces)
              : level.constant(0);
      List<Real> at = face == null ? request.coordinates() : face.project(request.coordinates());
      this.axes =
          Words.generate(
              type.axes(),
              axis -> {
                AddressMode mode =
                    seamless
                        ? AddressMode.CLAMP_TO_BORDER
                        : cube ? AddressMode.CLAMP_TO_EDGE : sampler.addressMode(axis);
                Int offset = request.offset().isEmpty() ? null : request.offset().get(axis);
                return cover.apply(
                    new Axis.Position(
                        at.get(axis), normalized, surface.extent(axis, level), offset, mode));
              });
    }

    private List<Int> position(int corner) {
      return Words.generate(
          axes.size(),
          axis -> ((corner >> axis) & 1) == 0 ? axes.get(axis).first() : axes.get(axis).second());
    }

    List<Int> packed(int corner) {
      List<Int> position = position(corner);
      CubeFace from = face;
      if (from != null && seamless) {
        // The centre of a texel past the edge, seen from the cube's centre, lies in the next face's
        // texel.
        Int size = surface.extent(0, level);
        List<Real> centre =
            Words.map(
                position,
                index -> index.shiftLeft(1).plus(1).minus(size).toFloat().over(size.toFloat()));
        List<Real> direction = from.direction(centre.get(0), centre.get(1));
        from = CubeFace.of(direction);
        position =
            Words.map(
                from.project(direction),
                at ->
                    Axis.nearest(new Axis.Position(at, true, size, null, AddressMode.CLAMP_TO_EDGE))
                        .first());
      }
      return surface.load(
          surface.locate(
              position,
              from == null ? layer : layer.plus(from.number()),
              level.constant(0),
              level));
    }

    /**
     * A corner's one word, at a displacement from the first corner's; see {@link Axis#adjacent}.
     */
    Int fromFirst(int corner) {
      Address texel = surface.locate(position(0), layer, level.constant(0), level);
      for (int axis = axes.size() - 1; axis >= 0; axis--) {
        Int step = Axis.step(surface.extent(axis, level)).times(surface.stride(axis, level));
        texel = texel.plus(step.times((corner >> axis) & 1));
      }
      return texel.load();
    }

    List<Int> value(int corner) {
      List<Int> value = aspect(type, format, TexelCodec.decode(format, packed(corner)));
      if (hasBorder()) {
        Bool inside = surface.contains(position(corner), layer, level.constant(0), level);
        value = Words.zip(value, border(), (texel, border) -> inside.select(texel, border));
      }
      Real reference = request.reference();
      if (reference == null) {
        return value;
      }
      Bool passes =
          sampler
              .compare()
              .test(
                  format.encoding() == Channel.Encoding.UNORM ? reference.clamp(0, 1) : reference,
                  value.get(0).asReal());
      return Collections.nCopies(
          4, passes.select(reference.constant(1), reference.constant(0)).bits());
    }

    /** The border replaces only the components that the format has. */
    private List<Int> border() {
      Int one = givesIntegers() ? level.constant(1) : level.builder().real(1).bits();
      return Words.generate(
          4,
          component -> {
            boolean stored =
                format.hasStencil() ? component == 0 : format.channel(component).isPresent();
            boolean lit =
                component == 3
                    ? !stored || sampler.border() != Sampler.Border.TRANSPARENT_BLACK
                    : stored && sampler.border() == Sampler.Border.OPAQUE_WHITE;
            return lit ? one : one.constant(0);
          });
    }
  }
}
