package dev.spirvana.model;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.spirv.Instruction;
import java.util.List;

/**
 * A basic block, without the instructions that only describe or annotate it.
 *
 * @param position in its function's {@linkplain ShaderFunction#blocks structured order}
 * @param loopEnd for a loop's header, the position after the loop's last block; otherwise 0
 */
public record Block(
    int label,
    int position,
    List<Instruction> phis,
    List<Instruction> body,
    Instruction terminator,
    int loopEnd) {
  public boolean isLoopHeader() {
    return loopEnd > 0;
  }

  /** Whether this is a loop's header and the loop holds the block at a position. */
  public boolean encloses(int other) {
    return other >= position && other < loopEnd;
  }

  /** The id that a phi takes when control comes from the block with this label. */
  public static int incoming(Instruction phi, int from) {
    for (int i = 0; i + 1 < phi.count(); i += 2) {
      if (phi.operand(i + 1) == from) {
        return phi.operand(i);
      }
    }
    throw new InvalidInputException(
        phi.place() + ": no value is given for the branch from block %" + from);
  }
}
