package dev.spirvana.internal.values;

import dev.spirvana.batch.Formula;
import dev.spirvana.model.Type;
import dev.spirvana.resource.Buffer;
import dev.spirvana.resource.Channel;
import dev.spirvana.resource.Descriptor;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.TexelCodec;
import dev.spirvana.spirv.ImageFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Texels as lists of the numbers that a shader sees, one for each channel of the format. */
final class Texels {
  private static final Pattern DECLARED = Pattern.compile("(Rgba|Rg|R)(\\d+)(f|i|ui|Snorm|)");
  private static final Map<String, String> ENCODINGS =
      Map.of("f", "SFLOAT", "i", "SINT", "ui", "UINT", "Snorm", "SNORM", "", "UNORM");
  private static final Map<ImageFormat, Format> PACKED =
      Map.of(
          ImageFormat.R11fG11fB10f, Format.B10G11R11_UFLOAT_PACK32,
          ImageFormat.Rgb10A2, Format.A2B10G10R10_UNORM_PACK32,
          ImageFormat.Rgb10a2ui, Format.A2B10G10R10_UINT_PACK32);

  private final Format format;
  private final List<Channel> channels;

  Texels(Format format) {
    this.format = format;
    int components = format == Format.E5B9G9R9_UFLOAT_PACK32 ? 3 : 4;
    this.channels =
        IntStream.range(0, components).mapToObj(format::channel).flatMap(Optional::stream).toList();
  }

  /** The format that an image type declares or, if none, one that holds whatever it reads. */
  static Format formatOf(Type.Image type) {
    Matcher declared = DECLARED.matcher(type.format().name());
    if (declared.matches()) {
      String fields =
          declared.group(1).toUpperCase(Locale.ROOT).replaceAll("[RGBA]", "$0" + declared.group(2));
      return Format.valueOf(fields + "_" + ENCODINGS.get(declared.group(3)));
    }
    String encoding =
        type.texel().kind() == Type.Kind.FLOAT ? "SFLOAT" : type.texel().kind().name();
    return PACKED.getOrDefault(
        type.format(),
        Format.valueOf((type.texel().width() == 64 ? "R64_" : "R32G32B32A32_") + encoding));
  }

  List<Channel> channels() {
    return channels;
  }

  private static Type.Scalar scalar(Channel channel) {
    return channel.encoding().isInteger()
        ? new Type.Scalar(
            channel.encoding().isSigned() ? Type.Kind.SINT : Type.Kind.UINT, channel.bits())
        : new Type.Scalar(Type.Kind.FLOAT, Math.max(32, channel.bits()));
  }

  private int position(int texel, Channel channel) {
    return texel * format.valueWords() + channel.component() * format.valueWords() / 4;
  }

  /** Packs a list of texels, or of all their numbers. */
  int[] pack(Object value, Trail trail) {
    if (!(value instanceof List<?> list)) {
      throw trail.expected("a list of texels", value);
    }
    int each = channels.size();
    boolean flat = list.isEmpty() || !(list.get(0) instanceof List);
    if (flat && list.size() % each != 0) {
      throw trail.expected(each + " numbers for each texel of " + format, value);
    }
    int count = flat ? list.size() / each : list.size();
    int[] words = new int[count * format.valueWords()];
    for (int texel = 0; texel < count; texel++) {
      Trail inner = flat ? trail : trail.to(texel);
      List<?> numbers = flat ? list : list.get(texel) instanceof List<?> own ? own : List.of();
      if (!flat && numbers.size() != each) {
        throw inner.expected("a list of " + each + " for a texel of " + format, list.get(texel));
      }
      for (int i = 0; i < each; i++) {
        Channel channel = channels.get(i);
        Scalars.put(
            scalar(channel),
            encode(channel, numbers, flat ? texel * each + i : i, inner),
            words,
            position(texel, channel));
      }
    }
    return new Formula(format.valueWords(), texel -> TexelCodec.encode(format, texel)).apply(words);
  }

  private long encode(Channel channel, List<?> numbers, int index, Trail trail) {
    Type.Scalar scalar = scalar(channel);
    long bits = Scalars.encode(scalar, numbers, index, trail);
    Number number = (Number) scalar.decode(bits);
    int least = channel.encoding().isSigned() ? -1 : 0;
    if (isNormalized(channel) && !(number.doubleValue() >= least && number.doubleValue() <= 1)) {
      throw trail
          .to(index)
          .fail(
              number
                  + " is out of range: texels of "
                  + format
                  + " are from "
                  + least
                  + " to 1, as a shader reads them");
    }
    return scalar.kind() == Type.Kind.SINT ? number.longValue() : bits;
  }

  static boolean isNormalized(Channel channel) {
    return channel.encoding() == Channel.Encoding.UNORM
        || channel.encoding() == Channel.Encoding.SNORM
        || channel.encoding() == Channel.Encoding.SRGB;
  }

  /** The reverse of {@link #pack}, as a list of texels. */
  List<Object> unpack(int[] packed) {
    int[] words =
        new Formula(format.words(), texel -> TexelCodec.decode(format, texel)).apply(packed);
    return Decoder.lazily(
        packed.length / format.words(),
        texel ->
            channels.stream()
                .map(channel ->
                    scalar(channel)
                        .decode(Scalars.get(scalar(channel), words, position(texel, channel))))
                .toList());
  }

  /** Packed texels with no padding between them, as a texel buffer holds them. */
  Buffer toBuffer(int[] packed) {
    Buffer buffer = new Buffer((long) packed.length / format.words() * format.bytes());
    for (int at = 0; at < buffer.size(); at++) {
      int within = at % format.bytes();
      buffer.set(
          at, 1, packed[at / format.bytes() * format.words() + within / 4] >>> (8 * (within % 4)));
    }
    return buffer;
  }

  /** The reverse of {@link #toBuffer}. */
  int[] fromBuffer(Descriptor.BufferRange range) {
    int count = (int) (range.size() / format.bytes());
    int[] packed = new int[count * format.words()];
    for (int at = 0; at < count * format.bytes(); at++) {
      int within = at % format.bytes();
      packed[at / format.bytes() * format.words() + within / 4] |=
          (int) range.buffer().get((int) range.offset() + at, 1) << (8 * (within % 4));
    }
    return packed;
  }
}
