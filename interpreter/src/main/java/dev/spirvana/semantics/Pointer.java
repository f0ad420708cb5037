package dev.spirvana.semantics;

import dev.spirvana.batch.Batch;
import dev.spirvana.ir.Address;
import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Int;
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
    return new Pointer(region, offset.plus(bytes), valid.and(inBounds));
  }

  /** The word that holds the byte at the offset. */
  Address word(boolean mutable) {
    return new Address(region, offset.shiftRight(2), offset.constant(0), mutable).onlyIf(valid);
  }
}
