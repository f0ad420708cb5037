package dev.spirvana.jit.internal.graph;

import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.ir.Table;
import dev.spirvana.semantics.Pointer;
import dev.spirvana.semantics.PrivateMemory;
import dev.spirvana.semantics.VariableMap;
import dev.spirvana.semantics.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps variables as values on the present {@link Edge}. One that cannot be kept so is noted as
 * {@link #resident}, and the program must then be flattened again.
 */
final class PromotedMemory extends PrivateMemory {
  /** Stands for all variables, when a pointer may be to any. */
  private static final int ALL = -1;

  private static final int LARGEST = 4096;

  /**
   * The most places, and selects, that an access at a run-time index may try. Memory is quicker.
   */
  private static final int MOST_STARTS = 9;

  private static final int MOST_SELECTS = 80;

  private final VariableMap variables;
  private final Set<Integer> resident;
  private final Supplier<Map<Integer, List<Int>>> values;
  private boolean usesMemory;

  PromotedMemory(
      int lanes,
      VariableMap variables,
      Set<Integer> resident,
      Supplier<Map<Integer, List<Int>>> values) {
    super(lanes);
    this.variables = variables;
    this.resident = resident;
    this.values = values;
  }

  boolean usesMemory() {
    return usesMemory;
  }

  private boolean inMemory(int variable) {
    boolean inMemory =
        resident.contains(ALL)
            || resident.contains(variable)
            || variables.rows(variable).count() > LARGEST;
    usesMemory |= inMemory;
    return inMemory;
  }

  /** The words of the variable that a pointer points into; null if they are in memory. */
  private @Nullable List<Int> promoted(Pointer pointer) {
    if (!pointer.region().isConstant()) {
      resident.add(ALL);
      return null;
    }
    int variable = pointer.region().constantValue();
    return !variables.isPrivate(variable) || inMemory(variable) ? null : values.get().get(variable);
  }

  /** The pointer's offset in bytes from the start of its variable. */
  private Int offset(Pointer pointer) {
    return pointer.offset().minus(4 * variables.rows(pointer.region().constantValue()).first());
  }

  /**
   * The positions at which an access of so many words may start; empty if there are too many to
   * try.
   */
  private int[] starts(Pointer pointer, int size, int words) {
    Int offset = offset(pointer);
    if (offset.isConstant()) {
      return IntStream.of(offset.constantValue() / 4)
          .filter(start -> start >= 0 && start <= size - words)
          .toArray();
    }
    int[] starts =
        IntStream.rangeClosed(0, size - words)
            .filter(start -> !offset.equalTo(4 * start).isConstant(false))
            .limit(MOST_STARTS + 1)
            .toArray();
    if (starts.length > MOST_STARTS || starts.length * words > MOST_SELECTS) {
      resident.add(pointer.region().constantValue());
      return new int[0];
    }
    return starts;
  }

  @Override
  public List<Int> load(Pointer pointer, int words) {
    List<Int> all = promoted(pointer);
    if (all == null) {
      return super.load(pointer, words);
    }
    Int offset = offset(pointer);
    if (!offset.isConstant() && all.stream().allMatch(Int::isConstant)) {
      Table table = new Table(all.stream().mapToInt(Int::constantValue).toArray());
      Int index = pointer.valid().select(offset.shiftRight(2), offset.constant(Builder.NOWHERE));
      return Words.generate(words, i -> index.plus(i).lookUp(table));
    }
    List<Int> loaded = Collections.nCopies(words, offset.constant(0));
    for (int start : starts(pointer, all.size(), words)) {
      Bool here = offset.equalTo(4 * start).and(pointer.valid());
      loaded =
          Words.zip(all.subList(start, start + words), loaded, (yes, no) -> here.select(yes, no));
    }
    return loaded;
  }

  @Override
  public void store(Pointer pointer, Bool active, List<Int> words) {
    List<Int> all = promoted(pointer);
    if (all == null) {
      super.store(pointer, active, words);
      return;
    }
    List<Int> updated = new ArrayList<>(all);
    for (int start : starts(pointer, all.size(), words.size())) {
      Bool here = offset(pointer).equalTo(4 * start).and(pointer.valid());
      for (int i = 0; i < words.size(); i++) {
        updated.set(start + i, here.select(words.get(i), updated.get(start + i)));
      }
    }
    values.get().put(pointer.region().constantValue(), updated);
  }

  @Override
  public void clear(int variable, VariableMap.Rows rows, Bool active) {
    if (inMemory(variable)) {
      super.clear(variable, rows, active);
    } else {
      values.get().put(variable, Collections.nCopies(rows.count(), active.builder().integer(0)));
    }
  }
}
