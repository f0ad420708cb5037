package dev.spirvana.semantics;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.model.Layout;
import dev.spirvana.model.Limits;
import dev.spirvana.model.ShaderFunction;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.model.Variable;
import dev.spirvana.program.Invocation;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import dev.spirvana.spirv.StorageClass;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Where an entry point's lane-private and workgroup variables lie. Without recursion, each has one
 * place.
 */
public final class VariableMap {
  /** The id that stands for the words which an invocation needs besides its variables. */
  public static final int STATE = 0;

  public static final int HELPER = Invocation.SCRATCH_WORDS;
  public static final int DISCARDED = HELPER + 1;

  /** The rows of lane-private memory that a variable takes. */
  public record Rows(int first, int count) {}

  private static final int FEW_ROWS = 1024;

  private final Map<Integer, Rows> rows = new HashMap<>();
  private final Map<Integer, Integer> workgroupOffsets = new HashMap<>();
  private final Limits limits;
  private int rowCount;
  private int workgroupBytes;

  /** Refuses an entry point whose variables are past the limits. */
  public VariableMap(EntryPoint entry) {
    ShaderModule module = entry.module();
    limits = module.limits();
    rowCount = DISCARDED + 1;
    rows.put(STATE, new Rows(0, rowCount));
    for (Variable variable : entry.variables()) {
      if (variable.storage() == StorageClass.Workgroup) {
        share(variable, module.layout(variable.type(), StorageClass.Workgroup));
      } else if (!variable.isResource()) {
        add(variable);
      }
    }
    for (ShaderFunction function : entry.functions()) {
      for (Instruction in : function.instructions()) {
        if (in.op() == Op.Variable) {
          add(module.variable(in.result()));
        }
      }
    }
  }

  private void add(Variable variable) {
    int words = variable.type().words();
    if (words > limits.variableWords() - rowCount) {
      throw new InvalidInputException(
          "with "
              + variable.type()
              + " "
              + variable.describe()
              + ", an invocation's variables are past the limit of "
              + limits.variableWords()
              + " words");
    }
    rows.put(variable.id(), new Rows(rowCount, words));
    rowCount += words;
  }

  /** Blocks with an explicit layout all start at zero, and so overlap. */
  private void share(Variable variable, Layout layout) {
    int offset = layout.explicit() ? 0 : workgroupBytes;
    long end = (offset + (long) layout.size() + 3) & -4L;
    if (end > limits.workgroupBytes()) {
      throw new InvalidInputException(
          "with "
              + variable.type()
              + " "
              + variable.describe()
              + ", workgroup memory is past the limit of "
              + limits.workgroupBytes()
              + " bytes");
    }
    workgroupOffsets.put(variable.id(), offset);
    workgroupBytes = Math.max(workgroupBytes, (int) end);
  }

  public boolean isPrivate(int variable) {
    return rows.containsKey(variable);
  }

  public Rows rows(int variable) {
    return Objects.requireNonNull(rows.get(variable));
  }

  /** Whether an invocation has so few variables that a batch may be wider than usual. */
  public boolean suitsWideBatches() {
    return rowCount <= FEW_ROWS;
  }

  public int rowCount() {
    return rowCount;
  }

  /** A variable's byte offset in its workgroup's memory. */
  public int workgroupOffset(int variable) {
    return Objects.requireNonNull(workgroupOffsets.get(variable));
  }

  /** The size of one workgroup's memory, a multiple of four. */
  public int workgroupBytes() {
    return workgroupBytes;
  }
}
