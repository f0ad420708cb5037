package dev.spirvana.validation;

import static dev.spirvana.validation.Match.RESULT;

import dev.spirvana.model.Type;
import dev.spirvana.spirv.Dim;
import dev.spirvana.spirv.Op;
import dev.spirvana.spirv.StorageClass;

/** The rules for instructions on images. */
final class ImageRules {
  private static final String FLOAT = "f1:narrow";

  // The bits of the mask of optional operands.
  private static final int BIAS = 0;
  private static final int LOD = 1;
  private static final int GRAD = 2;
  private static final int CONST_OFFSET = 3;
  private static final int OFFSET = 4;
  private static final int CONST_OFFSETS = 5;
  private static final int SAMPLE = 6;
  private static final int MIN_LOD = 7;
  private static final int OFFSETS = 16;

  private final Match in;
  private final Type.Image image;

  private ImageRules(Match in, Type given) {
    Type plain = given instanceof Type.SampledImage sampled ? sampled.image() : given;
    if (!(plain instanceof Type.Image type) || Types.kind(type.texel()) == 'b') {
      throw in.mismatch(0, "an image");
    }
    this.in = in;
    this.image = type;
  }

  static void check(Op op, Match in) {
    if (op == Op.ImageTexelPointer) {
      new ImageRules(in, in.pointee(0)).texelPointer();
    } else if (op == Op.SampledImage || op.name().startsWith("Image")) {
      new ImageRules(in, in.type(0)).check(op);
    }
  }

  private void check(Op op) {
    switch (op) {
      case SampledImage -> {
        in.expect(1, new Type.Sampler());
        in.expect(RESULT, new Type.SampledImage(image));
      }
      case Image -> in.expect(RESULT, image);
      case ImageFetch, ImageRead -> {
        texelCoordinates();
        texel(RESULT);
        options(2, "i1");
      }
      case ImageWrite -> {
        texelCoordinates();
        texel(2);
        options(3, "i1");
      }
      case ImageQuerySize, ImageQuerySizeLod -> {
        if (op == Op.ImageQuerySizeLod) {
          in.expect(1, "i1");
        }
        in.expect(RESULT, "i" + (image.axes() + (image.arrayed() ? 1 : 0)));
      }
      case ImageQueryLevels, ImageQuerySamples -> in.expect(RESULT, "i1");
      case ImageQueryLod -> {
        lookup(0);
        in.expect(RESULT, "f2");
      }
      case ImageGather, ImageDrefGather -> {
        in.require(image.axes() == 2, 0, "a 2D image or a cube");
        lookup(image.arrayed() ? 1 : 0);
        in.expect(2, op == Op.ImageGather ? "i1" : FLOAT);
        texel(RESULT);
        options(3, FLOAT);
      }
      default -> sample(op.name().contains("Proj"), op.name().contains("Dref"));
    }
  }

  private void sample(boolean projects, boolean compares) {
    lookup(projects || image.arrayed() ? 1 : 0);
    if (compares) {
      in.expect(2, FLOAT);
    }
    texel(RESULT);
    options(compares ? 3 : 2, FLOAT);
  }

  private void texelPointer() {
    texelCoordinates();
    in.expect(2, "i1");
    in.require(in.pointer(RESULT).storage() == StorageClass.Image, RESULT, "an Image pointer");
    in.expect(RESULT, "*n1");
  }

  private int directions() {
    return image.dim() == Dim.Cube ? 3 : image.axes();
  }

  private void lookup(int moreCoordinates) {
    in.require(
        in.type(0) instanceof Type.SampledImage
            && image.dim() != Dim.Buffer
            && image.dim() != Dim.SubpassData,
        0,
        "an image with a sampler");
    atLeast(1, "fN:narrow", directions() + moreCoordinates);
  }

  private void texelCoordinates() {
    atLeast(1, "iN", image.axes() + (image.arrayed() || image.dim() == Dim.Cube ? 1 : 0));
  }

  private void atLeast(int operand, String pattern, int components) {
    in.expect(operand, pattern);
    if (Math.max(1, in.type(operand).length()) < components) {
      throw in.mismatch(operand, "of at least " + components + " components for " + image);
    }
  }

  private void texel(int operand) {
    in.expect(operand, Types.kind(image.texel()) == 'f' ? "fR" : "iR");
  }

  /** The mask is operand {@code at}, if there are so many. */
  private void options(int at, String level) {
    int mask = at < in.count() ? in.literal(at) : 0;
    for (int bit = 0, operand = at + 1; bit <= MIN_LOD; bit++) {
      switch ((mask >> bit & 1) == 0 ? -1 : bit) {
        case BIAS, MIN_LOD -> in.expect(operand++, FLOAT);
        case LOD -> in.expect(operand++, level);
        case GRAD -> {
          in.expect(operand++, "f" + directions() + ":narrow");
          in.expect(operand++, "f" + directions() + ":narrow");
        }
        case CONST_OFFSET, OFFSET -> atLeast(operand++, "iC:narrow", image.axes());
        case CONST_OFFSETS -> fourOffsets(operand++);
        case SAMPLE -> in.expect(operand++, "i1");
        default -> {}
      }
    }
    if ((mask >> OFFSETS & 1) != 0) {
      fourOffsets(in.count() - 1);
    }
  }

  private void fourOffsets(int operand) {
    in.require(
        in.type(operand) instanceof Type.Array array
            && array.length() == 4
            && in.fits(array.element(), "i2:narrow"),
        operand,
        "an array of four offsets");
  }
}
