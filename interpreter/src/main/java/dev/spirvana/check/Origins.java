package dev.spirvana.check;

import dev.spirvana.model.Variable;
import dev.spirvana.spirv.Instruction;
import org.jspecify.annotations.Nullable;

/** Decides which words a {@link Shadow} follows. Null stands for a word that is not suspect. */
public interface Origins {
  /** A variable without an initializer comes into being. Asked once for each. */
  default @Nullable Origin uninitialised(Variable variable) {
    return null;
  }

  /** An instruction's result is undefined in a lane, for a reason such as a division by zero. */
  default @Nullable Origin undefined(Instruction in, int lane, String reason) {
    return null;
  }

  /** An instruction has read outside its array, buffer or image. */
  default @Nullable Origin outOfBounds(Instruction in, int lane) {
    return null;
  }

  /** Whether {@link #revise} is to see an instruction's result. Asked once for each. */
  default boolean revises(Instruction in) {
    return false;
  }

  /**
   * Has the last word on one word of a result in an active lane. The operands are still in their
   * registers.
   *
   * @param inherited what the word has from the operands on which it depends
   */
  default @Nullable Origin revise(
      Instruction in, int word, int lane, int bits, @Nullable Origin inherited) {
    return inherited;
  }
}
