package dev.spirvana.semantics;

import dev.spirvana.batch.Batch;
import dev.spirvana.ir.Address;
import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import java.util.List;

/**
 * Reads and writes the variables of the active lanes. By default they lie in {@link Batch#PRIVATE}.
 */
public class PrivateMemory {
  private final int lanes;

  public PrivateMemory(int lanes) {
    this.lanes = lanes;
  }

  /** So many words from a pointer on. */
  public List<Int> load(Pointer pointer, int words) {
    return Words.generate(words, i -> locate(pointer, i).load());
  }

  public void store(Pointer pointer, Bool active, List<Int> words) {
    for (int i = 0; i < words.size(); i++) {
      locate(pointer, i).store(active, words.get(i));
    }
  }

  /** Zeroes a whole variable. */
  public void clear(int variable, VariableMap.Rows rows, Bool active) {
    Builder builder = active.builder();
    builder.node(
        Basic.CLEAR, active.node(), builder.constant(rows.first()), builder.constant(rows.count()));
  }

  private Address locate(Pointer pointer, int word) {
    Builder builder = pointer.offset().builder();
    Int start = pointer.offset().shiftRight(2).times(lanes);
    Int region = builder.integer(Batch.PRIVATE);
    Address first =
        start.isConstant() && pointer.valid().isConstant(true)
            ? builder.address(region, builder.lane()).plus(start)
            : builder.address(region, builder.lane().plus(start));
    return first.plus(word * lanes).onlyIf(pointer.valid());
  }
}
