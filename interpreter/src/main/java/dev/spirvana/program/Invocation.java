package dev.spirvana.program;

import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.model.Type;
import dev.spirvana.model.Variable;
import dev.spirvana.spirv.BuiltIn;
import dev.spirvana.spirv.Decoration;
import dev.spirvana.spirv.StorageClass;

/** What a {@link Harness} sees of the running shader. Writes take effect in the active lanes. */
public interface Invocation {
  /** The number of words that {@link #scratch} holds. */
  int SCRATCH_WORDS = 16;

  Builder builder();

  Program program();

  /** The lanes that run the present code: the mask for a harness's own stores. */
  Bool active();

  /**
   * A word of an Input, Output or Private variable of the entry point; see {@link Type} for their
   * order.
   */
  Int read(Variable variable, int word);

  void write(Variable variable, int word, Int value);

  /**
   * Sets the Input variables, if any, that are decorated as a built-in. Missing words stay zero.
   */
  default void provide(BuiltIn builtIn, Int... words) {
    for (Variable variable : program().entry().variables(StorageClass.Input)) {
      if (variable.decorations().get(Decoration.BuiltIn, -1) == builtIn.code()) {
        for (int i = 0; i < Math.min(words.length, variable.type().words()); i++) {
          write(variable, i, words[i]);
        }
      }
    }
  }

  /** A word per lane for the harness's own use, which starts as zero. */
  Int scratch(int number);

  void setScratch(int number, Int value);

  /**
   * Whether the lane only runs for its neighbours' derivatives. Its stores and atomics do nothing.
   */
  Bool helper();

  void setHelper(Bool helper);

  /** Whether the shader has killed, terminated or demoted the lane. */
  Bool discarded();
}
