package dev.spirvana.semantics.image;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.ir.Int;
import dev.spirvana.ir.Real;
import dev.spirvana.model.Type;
import dev.spirvana.resource.Format;
import dev.spirvana.semantics.Derivatives;
import dev.spirvana.semantics.Meaning;
import dev.spirvana.semantics.Operands;
import dev.spirvana.semantics.Words;
import dev.spirvana.semantics.image.ImageOperands.Kind;
import dev.spirvana.spirv.Dim;
import dev.spirvana.spirv.Op;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The instructions on images: it takes their operands apart, and leaves the work to {@link Texel}
 * and {@link Sampling}.
 */
public final class ImageInstructions {
  private ImageInstructions() {}

  /** What a sampling instruction does once the image and sampler are known. */
  @FunctionalInterface
  private interface Lookup {
    List<Int> apply(Sampling sampling, Surface surface);
  }

  public static @Nullable Meaning of(Op op) {
    return switch (op) {
      case SampledImage -> in -> List.of(in.words(0).get(0), in.words(1).get(0));
      case Image -> in -> in.words(0).subList(0, 1);
      case ImageFetch, ImageRead -> ImageInstructions::read;
      case ImageWrite -> ImageInstructions::write;
      case ImageTexelPointer -> ImageInstructions::texelPointer;
      case ImageSampleImplicitLod, ImageSampleExplicitLod -> in -> sample(in, false, false);
      case ImageSampleDrefImplicitLod, ImageSampleDrefExplicitLod -> in -> sample(in, false, true);
      case ImageSampleProjImplicitLod, ImageSampleProjExplicitLod -> in -> sample(in, true, false);
      case ImageSampleProjDrefImplicitLod, ImageSampleProjDrefExplicitLod ->
          in -> sample(in, true, true);
      case ImageGather -> in -> gather(in, false);
      case ImageDrefGather -> in -> gather(in, true);
      case ImageQueryLod -> ImageInstructions::queryLod;
      case ImageQuerySize -> in -> query(in, surface -> size(in, surface, in.builder().integer(0)));
      case ImageQuerySizeLod -> in -> query(in, surface -> size(in, surface, in.index(1)));
      case ImageQueryLevels ->
          in -> query(in, surface -> List.of(in.builder().integer(surface.shape().levels())));
      case ImageQuerySamples ->
          in -> query(in, surface -> List.of(in.builder().integer(surface.shape().samples())));
      default -> null;
    };
  }

  private static Type.Image imageType(Operands in) {
    Type type = in.type(0) instanceof Type.Pointer ? in.module().pointee(in.type(0)) : in.type(0);
    if ((type instanceof Type.SampledImage sampled ? sampled.image() : type)
        instanceof Type.Image image) {
      return image;
    }
    throw new InvalidInputException("expected an image, not " + type);
  }

  private static List<Int> withImage(Operands in, Textures.Use<Surface> use) {
    return Textures.withImage(in, imageType(in), in.words(0).get(0), use);
  }

  private static Texel texel(Operands in, Surface surface, ImageOperands options) {
    return new Texel(
        in,
        imageType(in),
        surface,
        options.integer(Kind.LOD),
        options.integer(Kind.SAMPLE),
        options.offset());
  }

  private static List<Int> read(Operands in) {
    ImageOperands options = new ImageOperands(in, 2);
    return withImage(
        in,
        (surface, chosen) -> {
          Format format = surface.shape().format();
          List<Int> value = texel(in, surface, options).read();
          return result(
              in,
              format,
              format.valueWords() == 8
                  ? Words.components(new Type.Scalar(Type.Kind.UINT, 64), value, false)
                  : Sampling.aspect(imageType(in), format, value));
        });
  }

  /** As many components as the result has, at its width. */
  private static List<Int> result(Operands in, Format format, List<Int> value) {
    List<Int> components = value.subList(0, Math.max(1, in.resultType().length()));
    return in.resultType().scalar().kind() == Type.Kind.FLOAT
        ? in.fromReals(Words.map(components, Int::asReal))
        : in.fromInts(
            Words.map(components, component -> component.widen(format.encoding().isSigned())));
  }

  private static List<Int> write(Operands in) {
    ImageOperands options = new ImageOperands(in, 3);
    Type.Scalar type = in.type(2).scalar();
    boolean signed = type.kind() == Type.Kind.SINT || options.signExtends();
    return withImage(
        in,
        (surface, chosen) -> {
          int width = 8 * surface.shape().format().valueWords();
          List<Int> given =
              type.kind() == Type.Kind.FLOAT
                  ? Words.map(in.reals(2), x -> (width == 64 ? x.toDouble() : x.toFloat()).bits())
                  : Words.map(in.ints(2, signed), a -> a.widen(signed));
          List<Int> four =
              Words.generate(4, i -> i < given.size() ? given.get(i) : in.builder().integer(0));
          texel(in, surface, options)
              .write(
                  in.lowering().writing().and(chosen),
                  Words.flatten(new Type.Scalar(Type.Kind.UINT, width), four));
          return List.of();
        });
  }

  private static List<Int> texelPointer(Operands in) {
    List<Int> pointer = in.words(0);
    Int none = in.builder().integer(-1);
    Int handle = pointer.get(2).asBool().select(pointer.get(0), none);
    Type.Image type = imageType(in);
    List<Int> texel =
        Textures.withImage(
            in,
            type,
            handle,
            (surface, chosen) ->
                new Texel(in, type, surface, none.constant(0), in.index(2), List.of()).pointer());
    return List.of(handle, texel.get(1), texel.get(2));
  }

  private static List<Int> query(Operands in, Function<Surface, List<Int>> answer) {
    return withImage(in, (surface, chosen) -> in.fromInts(answer.apply(surface)));
  }

  private static List<Int> size(Operands in, Surface surface, Int level) {
    Type.Image type = imageType(in);
    if (type.dim() == Dim.Buffer) {
      return List.of(surface.bufferLength());
    }
    List<Int> extents = Words.generate(type.axes(), axis -> surface.extent(axis, level));
    return type.arrayed()
        ? Words.concat(
            extents,
            List.of(level.constant(surface.shape().layers() / (type.dim() == Dim.Cube ? 6 : 1))))
        : extents;
  }

  private static List<Int> withTexture(Operands in, Lookup lookup) {
    return withImage(
        in,
        (surface, anyImage) ->
            Textures.withSampler(
                in,
                in.words(0).get(1),
                (sampler, anySampler) ->
                    lookup.apply(new Sampling(surface, sampler, imageType(in)), surface)));
  }

  /** The coordinates within a layer, or a cube's direction. */
  private static List<Real> coordinates(Operands in) {
    return in.reals(1).subList(0, imageType(in).dim() == Dim.Cube ? 3 : imageType(in).axes());
  }

  private static Sampling.Request request(
      Operands in, ImageOperands options, boolean projects, boolean compares) {
    List<Real> all = in.reals(1);
    List<Real> coordinates = coordinates(in);
    UnaryOperator<Real> project = x -> projects ? x.over(all.get(coordinates.size())) : x;
    Real layer = imageType(in).arrayed() ? all.get(coordinates.size()) : in.builder().real(0);
    return new Sampling.Request(
        Words.map(coordinates, project),
        layer,
        options.offset(),
        compares ? project.apply(in.real(2)) : null);
  }

  private static Detail.Gradient derivatives(Operands in, List<Real> coordinates) {
    return new Detail.Gradient(
        Words.map(coordinates, x -> Derivatives.fine(in.lowering(), x, 0)),
        Words.map(coordinates, x -> Derivatives.fine(in.lowering(), x, 1)));
  }

  private static List<Int> sample(Operands in, boolean projects, boolean compares) {
    ImageOperands options = new ImageOperands(in, compares ? 3 : 2);
    Sampling.Request request = request(in, options, projects, compares);
    Supplier<Detail.Gradient> gradient =
        () ->
            options.has(Kind.GRAD)
                ? new Detail.Gradient(
                    in.reals(options.position(Kind.GRAD)),
                    in.reals(options.position(Kind.GRAD) + 1))
                : derivatives(in, request.coordinates());
    Detail.Choice choice =
        new Detail.Choice(
            options.real(Kind.LOD), gradient, options.real(Kind.BIAS), options.real(Kind.MIN_LOD));
    return withTexture(
        in,
        (sampling, surface) ->
            result(in, surface.shape().format(), sampling.sample(request, choice)));
  }

  private static List<Int> gather(Operands in, boolean compares) {
    ImageOperands options = new ImageOperands(in, 3);
    Sampling.Request request = request(in, options, false, compares);
    int component = compares ? 0 : in.module().constantInt(in.literal(2)) & 3;
    List<Int> offsets = options.offsets();
    return withTexture(
        in,
        (sampling, surface) -> {
          // With four offsets, each component is the first texel of a square of its own.
          List<Int> four =
              offsets.isEmpty()
                  ? sampling.gather(request, component)
                  : Words.generate(
                      4,
                      i ->
                          sampling
                              .gather(
                                  new Sampling.Request(
                                      request.coordinates(),
                                      request.layer(),
                                      offsets.subList(2 * i, 2 * i + 2),
                                      request.reference()),
                                  component)
                              .get(3));
          return result(in, surface.shape().format(), four);
        });
  }

  private static List<Int> queryLod(Operands in) {
    List<Real> coordinates = coordinates(in);
    Detail.Choice choice = new Detail.Choice(null, () -> derivatives(in, coordinates), null, null);
    return withTexture(
        in, (sampling, surface) -> in.fromReals(sampling.queryLod(coordinates, choice)));
  }
}
