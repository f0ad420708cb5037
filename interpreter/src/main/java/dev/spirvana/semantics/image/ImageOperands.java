package dev.spirvana.semantics.image;

import dev.spirvana.ir.Int;
import dev.spirvana.ir.Real;
import dev.spirvana.semantics.Operands;
import dev.spirvana.semantics.Words;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The optional operands of an image instruction, which follow a mask. */
final class ImageOperands {
  /** The operands that have a meaning here, by their bit in the mask. */
  enum Kind {
    BIAS(0x1),
    LOD(0x2),
    GRAD(0x4),
    CONST_OFFSET(0x8),
    OFFSET(0x10),
    CONST_OFFSETS(0x20),
    SAMPLE(0x40),
    MIN_LOD(0x80);

    private final int bit;

    Kind(int bit) {
      this.bit = bit;
    }
  }

  private static final int SIGN_EXTEND = 1 << 12;
  private static final int OFFSETS = 1 << 16;

  private final Operands in;
  private final int first;
  private final int mask;

  /** The mask is operand {@code at}, if there are so many. */
  ImageOperands(Operands in, int at) {
    this.in = in;
    this.first = at + 1;
    this.mask = at < in.count() ? in.literal(at) : 0;
  }

  boolean has(Kind kind) {
    return (mask & kind.bit) != 0;
  }

  boolean signExtends() {
    return (mask & SIGN_EXTEND) != 0;
  }

  /** The position among the instruction's operands; the gradient takes two. */
  int position(Kind kind) {
    int earlier = mask & (kind.bit - 1);
    return first + Integer.bitCount(earlier) + Integer.bitCount(earlier & Kind.GRAD.bit);
  }

  Int integer(Kind kind) {
    return has(kind) ? in.index(position(kind)) : in.builder().integer(0);
  }

  @Nullable Real real(Kind kind) {
    return has(kind) ? in.real(position(kind)) : null;
  }

  /** The offset along each axis; empty if there is none. */
  List<Int> offset() {
    Kind kind = has(Kind.OFFSET) ? Kind.OFFSET : Kind.CONST_OFFSET;
    return has(kind) ? in.ints(position(kind), true) : List.of();
  }

  /** A gather's four offsets, x and y of each; empty if there are none. */
  List<Int> offsets() {
    if (!has(Kind.CONST_OFFSETS) && (mask & OFFSETS) == 0) {
      return List.of();
    }
    int at = has(Kind.CONST_OFFSETS) ? position(Kind.CONST_OFFSETS) : in.count() - 1;
    return Words.components(in.type(at).child(0).scalar(), in.words(at), true);
  }
}
