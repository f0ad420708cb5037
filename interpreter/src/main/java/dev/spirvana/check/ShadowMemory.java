package dev.spirvana.check;

import dev.spirvana.interpreter.Machine;
import dev.spirvana.ir.Atomic;
import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Node;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.model.Layout;
import dev.spirvana.model.Variable;
import dev.spirvana.semantics.VariableMap;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import dev.spirvana.spirv.StorageClass;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The suspect words of a batch's private and workgroup variables. */
final class ShadowMemory {
  private final Machine machine;
  private final int capacity;
  private final @Nullable Taint[] rows;
  private final @Nullable Instruction[] writers;
  private final @Nullable Origin[] workgroup;
  private final @Nullable Origin[] freshWorkgroup;

  /** By a variable's first row, what it holds before it is written. */
  private final @Nullable Origin[] fresh;

  ShadowMemory(Machine machine, Origins origins) {
    this.machine = machine;
    EntryPoint entry = machine.program().entry();
    VariableMap map = machine.variables();
    capacity = machine.frame().batch().capacity();
    rows = new Taint[map.rowCount()];
    writers = new Instruction[map.rowCount()];
    fresh = new Origin[map.rowCount() + 1];
    workgroup = new Origin[map.workgroupBytes() / 4 * machine.program().harness().workgroups()];
    freshWorkgroup = new Origin[workgroup.length];
    Stream<Variable> locals =
        entry.functions().stream()
            .flatMap(function -> function.instructions().stream())
            .filter(in -> in.op() == Op.Variable)
            .map(in -> entry.module().variable(in.result()));
    Stream.concat(entry.variables().stream(), locals)
        .filter(variable -> !variable.isResource() && variable.initializer() == 0)
        .filter(variable -> variable.storage() != StorageClass.Input)
        .forEach(variable -> declare(variable, origins.uninitialised(variable)));
  }

  private void declare(Variable variable, @Nullable Origin origin) {
    VariableMap map = machine.variables();
    if (map.isPrivate(variable.id())) {
      fresh[map.rows(variable.id()).first()] = origin;
      return;
    }
    EntryPoint entry = machine.program().entry();
    Layout layout = entry.module().layout(variable.type(), StorageClass.Workgroup);
    // Blocks with an explicit layout overlap, and the initializer of one zeroes them all.
    if (layout.explicit()
        && entry.variables(StorageClass.Workgroup).stream()
            .anyMatch(block -> block.initializer() != 0)) {
      return;
    }
    int words = layout.size() / 4;
    for (int at = map.workgroupOffset(variable.id()) / 4;
        at < workgroup.length;
        at += map.workgroupBytes() / 4) {
      Arrays.fill(freshWorkgroup, at, at + words, origin);
    }
  }

  void reset() {
    Arrays.fill(rows, null);
    System.arraycopy(freshWorkgroup, 0, workgroup, 0, workgroup.length);
  }

  /** A variable comes into being. Without recursion, no inactive lane has a use for its words. */
  void clear(int first, int count) {
    Arrays.fill(rows, first, first + count, Taint.of(machine.activeLanes(), fresh[first]));
    Arrays.fill(writers, first, first + count, null);
  }

  @Nullable Origin at(int row, int lane) {
    return Taint.at(rows[row], lane);
  }

  /** The last instruction that stored a suspect word in a row. */
  @Nullable Instruction writer(int row) {
    return writers[row];
  }

  @Nullable Taint loadPrivate(Access access) {
    int row = access.commonRow();
    return row >= 0
        ? Taint.within(rows[row], machine.activeLanes())
        : Taint.generate(
            machine.activeLanes(),
            lane -> access.inBounds(lane) ? at(access.index(lane) / capacity, lane) : null);
  }

  void storePrivate(Access access, @Nullable Taint value, @Nullable Instruction in) {
    int common = access.commonRow();
    if (common >= 0) {
      if (value != null || rows[common] != null) {
        store(common, access.lanes(), value, in);
      }
      return;
    }
    Map<Integer, BitSet> changed = new HashMap<>();
    BitSet lanes = access.lanes();
    for (int lane = lanes.nextSetBit(0); lane >= 0; lane = lanes.nextSetBit(lane + 1)) {
      int row = access.index(lane) / capacity;
      if (access.inBounds(lane) && (value != null || at(row, lane) != null)) {
        changed.computeIfAbsent(row, _ -> new BitSet()).set(lane);
      }
    }
    changed.forEach((row, own) -> store(row, own, value, in));
  }

  private void store(int row, BitSet lanes, @Nullable Taint value, @Nullable Instruction in) {
    rows[row] = Taint.overwrite(rows[row], lanes, value);
    if (value != null) {
      writers[row] = in;
    }
  }

  /** Loads, stores or updates workgroup memory, and gives what was there. */
  @Nullable Taint accessWorkgroup(Access access, @Nullable Taint value) {
    Node node = access.node();
    boolean writes = access.writes();
    boolean replaces = node.is(Basic.STORE) || node.is(Atomic.EXCHANGE) || node.is(Atomic.INSERT);
    int words = node.inputCount() > 6 ? 2 : 1;
    return Taint.generate(
        access.lanes(),
        lane -> {
          int at = access.index(lane);
          if (at < 0 || at > workgroup.length - words) {
            return null;
          }
          Origin old = workgroup[at];
          if (writes && (replaces || old == null)) {
            Arrays.fill(workgroup, at, at + words, Taint.at(value, lane));
          }
          return node.is(Basic.STORE) ? null : old;
        });
  }

  Runnable save() {
    @Nullable Taint[] savedRows = rows.clone();
    @Nullable Instruction[] savedWriters = writers.clone();
    @Nullable Origin[] savedWorkgroup = workgroup.clone();
    return () -> {
      System.arraycopy(savedRows, 0, rows, 0, rows.length);
      System.arraycopy(savedWriters, 0, writers, 0, writers.length);
      System.arraycopy(savedWorkgroup, 0, workgroup, 0, workgroup.length);
    };
  }
}
