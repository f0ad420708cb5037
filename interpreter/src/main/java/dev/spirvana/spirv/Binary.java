package dev.spirvana.spirv;

import dev.spirvana.error.InvalidInputException;
import java.util.List;

/**
 * An immutable SPIR-V module that is well formed: every instruction is known and has the operands
 * that the grammar asks for, and every id that it uses is defined once. Types and control flow are
 * not checked here.
 */
public final class Binary {
  /** The first word of every module. */
  public static final int MAGIC = 0x07230203;

  /** The most words that a module may have, which is 16 MiB. */
  public static final int MAX_WORDS = 1 << 22;

  /** The most instructions that a module may have. */
  public static final int MAX_INSTRUCTIONS = 500_000;

  /** The largest id bound: the specification's universal limit. */
  public static final int MAX_BOUND = 0x3FFFFF;

  static final int HEADER_WORDS = 5;

  private final int[] words;
  private final List<Instruction> instructions;

  Binary(int[] words, List<Instruction> instructions) {
    this.words = words;
    this.instructions = List.copyOf(instructions);
  }

  /**
   * Checks a module's words, which are copied.
   *
   * @throws InvalidInputException if the module is not well formed or is past a limit
   */
  public static Binary of(int[] words) {
    return Decoder.decode(words);
  }

  /** The header's version word for SPIR-V {@code major.minor}. */
  public static int version(int major, int minor) {
    return major << 16 | minor << 8;
  }

  /** The header's version word: {@code 0x00010300} for SPIR-V 1.3. */
  public int version() {
    return words[1];
  }

  /** The header's word for the tool that made the module. */
  int generator() {
    return words[2];
  }

  /** A number greater than every id. */
  public int bound() {
    return words[3];
  }

  public List<Instruction> instructions() {
    return instructions;
  }

  /** A copy of the module's words, header included. */
  public int[] words() {
    return words.clone();
  }
}
