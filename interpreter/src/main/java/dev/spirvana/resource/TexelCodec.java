package dev.spirvana.resource;

import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Exponentials;
import dev.spirvana.ir.Int;
import dev.spirvana.ir.Real;
import dev.spirvana.ir.SmallFloats;
import dev.spirvana.ir.Table;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Converts between packed texels and the values that shaders see. A value is {@link
 * Format#valueWords} words: four floats or integers, of two words each in 64-bit formats. Absent
 * components are 0, and alpha 1. Depth is component 0, as a float; stencil is 1, as an integer.
 */
public final class TexelCodec {
  private TexelCodec() {}

  /** Each of the 256 sRGB codes as a linear float. */
  private static final class Srgb {
    static final Table TO_LINEAR = new Table(IntStream.range(0, 256).map(Srgb::linear).toArray());

    static int linear(int code) {
      double c = code / 255.0;
      return Float.floatToRawIntBits(
          (float) (c <= 0.04045 ? c / 12.92 : StrictMath.pow((c + 0.055) / 1.055, 2.4)));
    }
  }

  public static List<Int> decode(Format format, List<Int> texel) {
    Builder builder = texel.get(0).builder();
    int step = format.valueWords() / 4;
    Int[] value = new Int[format.valueWords()];
    Arrays.fill(value, builder.integer(0));
    if (format.isInteger()) {
      value[3 * step] = builder.integer(1);
    } else {
      value[4 * step - 1] = builder.integer(step == 1 ? Float.floatToRawIntBits(1) : 0x3ff00000);
    }
    if (format == Format.E5B9G9R9_UFLOAT_PACK32) {
      return decodeSharedExponent(texel.get(0), value[3]);
    }
    for (Channel channel : format.channels()) {
      for (int i = 0; i < step; i++) {
        value[step * channel.component() + i] =
            decode(channel, texel.get(channel.offset() / 32 + i));
      }
    }
    return List.of(value);
  }

  /** One channel's value, from the word that holds it. */
  public static Int decode(Channel channel, Int word) {
    int bits = channel.bits();
    if (bits >= 32) {
      return word;
    }
    Int code = word.field(channel.offset() % 32, bits, channel.encoding().isSigned());
    return switch (channel.encoding()) {
      case UINT, SINT -> code;
      case USCALED, SSCALED -> code.toFloat().bits();
      case UNORM -> {
        // Unless it holds the sign bit, the code may stay in its place: scaling by 2^n is exact.
        int place = channel.offset() % 32 + bits < 32 ? channel.offset() % 32 : 0;
        int most = ((1 << bits) - 1) << place;
        yield fraction((place == 0 ? code : word.and(most)).toFloat(), most).bits();
      }
      case SNORM -> fraction(code.toFloat(), (1 << (bits - 1)) - 1).max(-1).bits();
      case SRGB -> code.lookUp(Srgb.TO_LINEAR);
      case SFLOAT -> SmallFloats.fromHalf(word.shiftRight(channel.offset() % 32)).bits();
      case UFLOAT -> SmallFloats.fromUnsigned(code, bits - 5).bits();
    };
  }

  /** The quotient, rounded as a division would: the reciprocal is split over two floats. */
  public static Real fraction(Real code, int denominator) {
    float high = 1f / denominator;
    return Integer.bitCount(denominator) > 16
        ? code.over(denominator)
        : code.fma(code.constant(high), code.times(1.0 / denominator - high));
  }

  public static List<Int> encode(Format format, List<Int> value) {
    return encode(format, value, false);
  }

  /** With {@code positive}, no component of a UNORM value is NaN or has its sign set. */
  public static List<Int> encode(Format format, List<Int> value, boolean positive) {
    if (format == Format.E5B9G9R9_UFLOAT_PACK32) {
      return List.of(encodeSharedExponent(value));
    }
    int step = format.valueWords() / 4;
    Int[] texel = new Int[format.words()];
    Arrays.fill(texel, value.get(0).builder().integer(0));
    for (Channel channel : format.channels()) {
      for (int i = 0; i < step; i++) {
        int word = channel.offset() / 32 + i;
        texel[word] =
            texel[word].or(encode(channel, value.get(step * channel.component() + i), positive));
      }
    }
    return List.of(texel);
  }

  /**
   * One channel's bits, in their place in the word that holds them. Integers wrap; the rest clamp.
   */
  public static Int encode(Channel channel, Int value) {
    return encode(channel, value, false);
  }

  private static Int encode(Channel channel, Int value, boolean positive) {
    int bits = channel.bits();
    if (bits >= 32) {
      return value;
    }
    int most = (1 << bits) - 1;
    int offset = channel.offset() % 32;
    Real real = value.asReal();
    Int code =
        switch (channel.encoding()) {
          case UINT, SINT -> value.and(most);
          case USCALED -> real.clamp(0, most).roundSmall();
          case SSCALED -> withoutNaN(real).clamp(~(most >> 1), most >> 1).roundSmall().and(most);
          case UNORM ->
              quantize(
                  positive ? value.min(real.constant(1).bits()).asReal() : real.clamp(0, 1),
                  most,
                  offset);
          case SNORM -> withoutNaN(real).clamp(-1, 1).times(most >> 1).roundSmall().and(most);
          case SRGB -> quantize(toSrgb(real.clamp(0, 1)), most, offset);
          case SFLOAT -> SmallFloats.toHalf(real);
          case UFLOAT ->
              SmallFloats.toUnsigned(
                  real.lessThan(0).select(real.constant(0), real.abs()), bits - 5);
        };
    return code.shiftLeft(offset);
  }

  private static Real withoutNaN(Real value) {
    return value.isNaN().select(value.constant(0), value);
  }

  /** The top byte is left uncleared if a shift by {@code offset} will drop it. */
  private static Int quantize(Real unit, int most, int offset) {
    // Added to 2^23, the product is rounded once, into the low bits.
    return most < 1 << 23
        ? unit.fma(most, 0x1p23).bits().and(offset < Byte.SIZE ? most : -1)
        : unit.times(most).roundEven().toInt();
  }

  private static Real toSrgb(Real linear) {
    Real curved = Exponentials.pow(linear, linear.constant(1 / 2.4)).fma(1.055, -0.055);
    return linear.greaterThan(0.0031308).select(curved, linear.times(12.92));
  }

  private static List<Int> decodeSharedExponent(Int texel, Int alpha) {
    Real scale = texel.shiftRight(27).plus(127 - 24).shiftLeft(23).asReal();
    IntFunction<Int> channel = i -> texel.field(9 * i, 9, false).toFloat().times(scale).bits();
    return List.of(channel.apply(0), channel.apply(1), channel.apply(2), alpha);
  }

  private static Int encodeSharedExponent(List<Int> value) {
    List<Real> rgb = value.subList(0, 3).stream().map(c -> c.asReal().clamp(0, 511 * 128)).toList();
    Int largest = rgb.get(0).max(rgb.get(1)).max(rgb.get(2)).bits();
    // Half a unit of the ninth bit is added first, in case rounding carries into the exponent.
    Int exponent = largest.plus(1 << 14).shiftRight(23).minus(127 - 16).max(0);
    Real scale = exponent.constant(127 + 24).minus(exponent).shiftLeft(23).asReal();
    Int texel = exponent.shiftLeft(27);
    for (int i = 0; i < 3; i++) {
      texel = texel.or(rgb.get(i).fma(scale, scale.constant(0.5)).toInt().shiftLeft(9 * i));
    }
    return texel;
  }
}
