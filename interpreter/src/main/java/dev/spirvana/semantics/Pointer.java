package dev.spirvana.semantics;

import dev.spirvana.batch.Batch;
import dev.spirvana.ir.Address;
import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Int;
import dev.spirvana.ir.Node;
import dev.spirvana.ir.Prim;
import dev.spirvana.model.Type;
import java.util.List;

/** The three words of a {@link Type.Pointer}. */
public record Pointer(Int region, Int offset, Bool valid) {
  static Pointer of(List<Int> words) {
    return new Pointer(words.get(0), words.get(1), words.get(2).asBool());
  }

  /** A buffer device address has the region in its high word. */
  static Pointer fromAddress(Int address) {
    Int region = address.high();
    // A made-up address must not reach the regions of variables and attachments.
    return new Pointer(region, address.low(), region.greaterThan(Batch.FIRST_ADDRESSED - 1));
  }

  Int address() {
    return offset.withHigh(region);
  }

  public List<Int> words() {
    return List.of(region, offset, valid.bits());
  }

  Pointer plus(Int bytes, Bool inBounds) {
    int known = knownBytes();
    return new Pointer(region, offset.minus(known).plus(bytes).plus(known), valid.and(inBounds));
  }

  /**
   * The constant term of the offset, if it is whole words. It is kept outermost, so that fields and
   * neighbours share an index.
   */
  private int knownBytes() {
    Node sum = offset.node();
    int known = sum.is(Prim.IADD) && sum.input(1).isConstant() ? sum.input(1).immediate() : 0;
    return known > 0 && known % 4 == 0 ? known : 0;
  }

  /** The word that holds the byte at the offset. */
  Address word(boolean mutable) {
    int known = knownBytes();
    return new Address(
            region, offset.minus(known).shiftRightSigned(2), offset.constant(known / 4), mutable)
        .onlyIf(valid);
  }
}
