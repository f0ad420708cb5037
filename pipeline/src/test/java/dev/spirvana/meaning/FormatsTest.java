package dev.spirvana.meaning;

import static dev.spirvana.meaning.Numbers.bits;
import static dev.spirvana.meaning.Numbers.real;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.spirvana.resource.Channel;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.Image;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class FormatsTest {
  private static final int TEXELS = 2048;

  /** Every code of up to 11 bits comes up, and a sample of longer ones. */
  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "E5B9G9R9_UFLOAT_PACK32")
  void decodesAsVulkanSaysAndRoundTrips(Format format) {
    SplittableRandom random = new SplittableRandom(1);
    long[][] codes = new long[TEXELS][4];
    int[] packed = new int[TEXELS * format.words()];
    for (int texel = 0; texel < TEXELS; texel++) {
      for (Channel channel : format.channels()) {
        long any =
            channel.bits() <= 11 || texel < 2
                ? texel * (2L * channel.component() - 1)
                : random.nextLong();
        long code = any & (-1L >>> (64 - channel.bits()));
        codes[texel][channel.component()] = isCanonical(channel, code) ? code : 0;
        BigInteger placed =
            BigInteger.valueOf(codes[texel][channel.component()]).shiftLeft(channel.offset() % 32);
        for (int word = 0; word * 32 < channel.bits(); word++) {
          packed[texel * format.words() + channel.offset() / 32 + word] |=
              placed.shiftRight(32 * word).intValue();
        }
      }
    }
    Image image = new Image(format, TEXELS, 1);
    image.writePacked(0, packed);
    int[] values = image.read(0);
    for (int texel = 0; texel < TEXELS && format.valueWords() == 4; texel++) {
      for (Channel channel : format.channels()) {
        long code = codes[texel][channel.component()];
        int actual = values[4 * texel + channel.component()];
        if (actual != value(channel, code)) {
          fail("code %d of %s gives %#x, not %#x", code, channel, actual, value(channel, code));
        }
      }
    }
    Image copy = new Image(format, TEXELS, 1);
    copy.write(0, values);
    assertThat(copy.readPacked(0)).isEqualTo(packed);
  }

  /** Whether no other code has the same value. */
  private static boolean isCanonical(Channel channel, long code) {
    return switch (channel.encoding()) {
      case SNORM -> code != 1L << (channel.bits() - 1);
      case SFLOAT, UFLOAT -> channel.bits() >= 32 || !Float.isNaN(real(value(channel, code)));
      default -> true;
    };
  }

  private static int value(Channel channel, long code) {
    long signed = code << (64 - channel.bits()) >> (64 - channel.bits());
    double unit = code / (Math.scalb(1.0, channel.bits()) - 1);
    return switch (channel.encoding()) {
      case UINT -> (int) code;
      case SINT -> (int) signed;
      case USCALED -> bits((double) code);
      case SSCALED -> bits((double) signed);
      case UNORM -> bits(unit);
      case SNORM -> bits(signed / (Math.scalb(1.0, channel.bits() - 1) - 1));
      case SRGB ->
          bits(unit <= 0.04045 ? unit / 12.92 : StrictMath.pow((unit + 0.055) / 1.055, 2.4));
      case SFLOAT -> channel.bits() == 16 ? bits(Numbers.half((int) code)) : (int) code;
      case UFLOAT -> bits(Numbers.smallFloat((int) code, channel.bits() - 5));
    };
  }

  @ParameterizedTest
  @CsvSource({
    "R8G8B8A8_UNORM, ff0040ff",
    "B8G8R8A8_UNORM, ffff4000",
    "A8B8G8R8_UNORM_PACK32, ff0040ff",
    "R8G8B8A8_SNORM, 7f81207f",
    "R8G8B8A8_SRGB, ff0089ff",
    "R5G6B5_UNORM_PACK16, fa00",
    "A1R5G5B5_UNORM_PACK16, fd00",
    "A2B10G10R10_UNORM_PACK32, c00403ff",
    "A2R10G10B10_UNORM_PACK32, fff40000",
    "R16G16_SFLOAT, 34003c00",
    "D16_UNORM, ffff",
    "B10G11R11_UFLOAT_PACK32, 1a03c0",
    "E5B9G9R9_UFLOAT_PACK32, 80008100",
    "A8_UNORM, ff"
  })
  void componentsAreClampedAndLieWhereTheNameSays(Format format, String texel) {
    Image image = new Image(format, 1, 1);
    image.write(0, bits(1, 0.25, -3, 9));
    assertThat(Integer.toHexString(image.readPacked(0)[0])).isEqualTo(texel);
  }

  @Test
  void sharedExponentKeepsItsValues() {
    Image image = new Image(Format.E5B9G9R9_UFLOAT_PACK32, TEXELS, 1);
    int[] packed = new SplittableRandom(1).ints(TEXELS).toArray();
    image.writePacked(0, packed);
    int[] expected = new int[4 * TEXELS];
    Arrays.setAll(
        expected,
        i ->
            bits(
                i % 4 == 3
                    ? 1
                    : Math.scalb(
                        (double) (packed[i / 4] >> (i % 4 * 9) & 511),
                        (packed[i / 4] >>> 27) - 24)));
    assertThat(image.read(0)).isEqualTo(expected);
    image.write(0, expected);
    assertThat(image.read(0)).isEqualTo(expected);
  }
}
