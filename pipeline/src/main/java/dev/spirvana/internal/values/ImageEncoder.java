package dev.spirvana.internal.values;

import dev.spirvana.Picture;
import dev.spirvana.internal.io.PictureFiles;
import dev.spirvana.model.Type;
import dev.spirvana.resource.Buffer;
import dev.spirvana.resource.Descriptor;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.Image;
import dev.spirvana.resource.ImageView;
import dev.spirvana.resource.Sampler;
import dev.spirvana.spirv.Dim;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes the descriptor for an image variable, with a sampler in case that it needs one. */
record ImageEncoder(Type.Image type, boolean bottomUp, Trail trail) {
  private static final List<String> CONTENTS = List.of("texels", "fill", "bytes", "file");
  private static final List<String> KEYS =
      List.of("format", "size", "samples", "texels", "fill", "bytes", "file", "mipmaps", "sampler");

  Datum.Bound encode(Object value) {
    if (value instanceof Descriptor.Texture || value instanceof Descriptor.TexelBuffer) {
      return new Datum.Bound((Descriptor) value, false);
    } else if (value instanceof Descriptor.BufferRange range && type.dim() == Dim.Buffer) {
      return new Datum.Bound(new Descriptor.TexelBuffer(range, Texels.formatOf(type)), false);
    } else if (value instanceof ImageView view) {
      return texture(view, Map.of(), false);
    } else if (value instanceof Picture picture) {
      return texture(
          (bottomUp ? Images.flipped(picture.image()) : picture.image()).whole(), Map.of(), false);
    } else if (value instanceof List<?> pair
        && pair.size() == 2
        && pair.get(1) instanceof Sampler sampler) {
      Datum.Bound image = encode(pair.get(0));
      return image.descriptor() instanceof Descriptor.Texture texture
          ? new Datum.Bound(new Descriptor.Texture(texture.view(), sampler), image.owned())
          : image;
    }
    Map<?, ?> fields =
        value instanceof Path
            ? Map.of("file", value)
            : trail.object(value, "an image for a " + type, KEYS);
    if (CONTENTS.stream().filter(fields::containsKey).count() > 1) {
      throw trail.fail("an image has only one of " + String.join(", ", CONTENTS));
    }
    if (type.dim() == Dim.Buffer) {
      return new Datum.Bound(texelBuffer(fields), true);
    }
    Image image = fields.get("file") != null ? fromFiles(fields) : fromData(fields);
    return texture(
        withMipmaps(image, fields.get("mipmaps")).whole(),
        fields.get("sampler") != null ? fields.get("sampler") : Map.of(),
        true);
  }

  private Datum.Bound texture(ImageView view, Object sampler, boolean owned) {
    Image image = view.image();
    if (type.multisampled() ? image.levels() > 1 : image.samples() > 1) {
      throw trail.fail(
          "a "
              + type
              + " cannot have "
              + (type.multisampled() ? "mipmaps" : image.samples() + " samples"));
    }
    Sampler base = image.format().isInteger() ? Sampler.NEAREST : Sampler.LINEAR;
    return new Datum.Bound(
        new Descriptor.Texture(view, Samplers.read(sampler, base, trail.to("sampler"))), owned);
  }

  private Format format(Map<?, ?> fields, Format otherwise) {
    Object name = fields.get("format");
    return name == null
        ? otherwise
        : trail.to("format").within(() -> Format.named(name.toString()));
  }

  /** The extents along the type's axes, and then the layers. */
  private int[] size(Map<?, ?> fields) {
    boolean layered = type.arrayed() || type.dim() == Dim.Cube || type.dim() == Dim.SubpassData;
    Object value = fields.get("size");
    String wanted =
        List.of("width", "height", "depth").subList(0, type.axes()).stream()
            .collect(Collectors.joining(", ", "[", layered ? ", layers]" : "]"));
    if (value == null) {
      throw trail.fail("a " + type + " needs a \"size\" of " + wanted);
    }
    if (!(value instanceof List<?> extents)
        || extents.size() < type.axes()
        || extents.size() > type.axes() + (layered ? 1 : 0)) {
      throw trail.to("size").expected(wanted + " for a " + type, value);
    }
    int[] size = {1, 1, 1, type.dim() == Dim.Cube ? 6 : 1};
    for (int i = 0; i < extents.size(); i++) {
      size[i < type.axes() ? i : 3] = Scalars.integer(extents.get(i), trail.to("size").to(i));
    }
    return size;
  }

  private Image fromData(Map<?, ?> fields) {
    Format format = format(fields, Texels.formatOf(type));
    int[] size = size(fields);
    int samples =
        fields.get("samples") == null
            ? 1
            : Scalars.integer(fields.get("samples"), trail.to("samples"));
    Image image =
        trail.within(() -> new Image(format, size[0], size[1], size[2], size[3], 1, samples));
    image.writePacked(0, contents(fields, format, image.texelCount(0)));
    return image;
  }

  private Descriptor texelBuffer(Map<?, ?> fields) {
    Format format = format(fields, Texels.formatOf(type));
    int count = size(fields)[0];
    if (count < 0
        || (long) count * format.words() > Buffer.MAX_BYTES / 4
        || fields.containsKey("file")) {
      throw trail.fail("a texel buffer has from 0 to " + Buffer.MAX_BYTES + " bytes, and no file");
    }
    return new Descriptor.TexelBuffer(
        new Texels(format).toBuffer(contents(fields, format, count)).whole(), format);
  }

  /** The packed texels of the first level; zeros if none are given. */
  private int[] contents(Map<?, ?> fields, Format format, int count) {
    for (String key : List.of("texels", "bytes")) {
      if (fields.get(key) != null) {
        return level(fields.get(key), format, count, trail.to(key));
      }
    }
    int[] packed = new int[count * format.words()];
    if (fields.get("fill") != null) {
      int[] texel = level(fields.get("fill"), format, 1, trail.to("fill"));
      Arrays.setAll(packed, i -> texel[i % texel.length]);
    }
    return packed;
  }

  /** Packs so many texels, from a list or from Base64. */
  private static int[] level(Object value, Format format, int count, Trail trail) {
    Texels texels = new Texels(format);
    int[] packed =
        value instanceof String
            ? texels.fromBuffer(Buffer.of(Encoder.base64(value, trail)).whole())
            : texels.pack(value, trail);
    if (packed.length != count * format.words()) {
      throw trail.fail(
          "expected "
              + count
              + (count == 1 ? " texel" : " texels")
              + ", not "
              + packed.length / format.words());
    }
    return packed;
  }

  /** One picture for each layer, face or slice. */
  private Image fromFiles(Map<?, ?> fields) {
    Trail inner = trail.to("file");
    Object given = Objects.requireNonNull(fields.get("file"));
    List<?> files = given instanceof List<?> list && !list.isEmpty() ? list : List.of(given);
    Format format = format(fields, Format.R8G8B8A8_UNORM);
    if (!format.name().startsWith("R8G8B8A8_")
        || fields.containsKey("size")
        || fields.containsKey("samples")) {
      throw trail.fail(
          "an image from a file has the file's size, and a format that starts with R8G8B8A8");
    }
    List<Image> pictures = new ArrayList<>();
    for (Object file : files) {
      if (!(file instanceof Path path)) {
        throw inner.expected("the path of a PNG or JPEG file", file);
      }
      Image picture = inner.within(() -> PictureFiles.read(path, format));
      pictures.add(bottomUp && type.dim() != Dim.Cube ? Images.flipped(picture) : picture);
    }
    return inner.within(() -> Images.stack(pictures, type.dim() == Dim.Dim3D));
  }

  private Image withMipmaps(Image first, @Nullable Object mipmaps) {
    Trail inner = trail.to("mipmaps");
    if (mipmaps instanceof List<?> levels) {
      Image image = inner.within(() -> Images.withLevels(first, 1 + levels.size()));
      for (int level = 1; level <= levels.size(); level++) {
        image.writePacked(
            level,
            level(
                levels.get(level - 1),
                image.format(),
                image.texelCount(level),
                inner.to(level - 1)));
      }
      return image;
    }
    return mipmaps != null && Scalars.truth(mipmaps, inner)
        ? inner.within(() -> Images.withMipmaps(first))
        : first;
  }
}
