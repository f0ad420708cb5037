package dev.spirvana.spirv;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.error.UnsupportedFeatureException;
import dev.spirvana.spirv.Instruction.Position;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Turns words into checked instructions, one at a time. Every form of module ends up here. */
final class Decoder {
  private final Definitions definitions = new Definitions();
  private final List<Instruction> instructions = new ArrayList<>();
  private final BitSet usedEarly = new BitSet();
  private final int bound;
  private @Nullable Instruction openFunction;

  /** Accepts ids below {@code bound}. */
  Decoder(int bound) {
    this.bound = bound;
  }

  static Binary decode(int[] source) {
    checkSize(source.length);
    int[] words = source.clone();
    checkHeader(words);
    Decoder decoder = new Decoder(words[3]);
    for (int at = Binary.HEADER_WORDS; at < words.length; at += words[at] >>> 16) {
      decoder.add(words, at, words.length, new Position("word", at));
    }
    return decoder.finish(words, Integer::toString);
  }

  static void checkSize(int words) {
    if (words > Binary.MAX_WORDS) {
      throw new InvalidInputException(
          "the module is larger than the limit of " + Binary.MAX_WORDS + " words");
    }
  }

  Definitions definitions() {
    return definitions;
  }

  /** Adds the instruction that starts at word {@code start} and must not pass {@code limit}. */
  void add(int[] words, int start, int limit, Position position) {
    Op op;
    try {
      op = Op.of(words[start] & 0xFFFF);
    } catch (InvalidInputException e) {
      throw e.at("instruction at " + position);
    }
    try {
      add(op, words, start, limit, position);
    } catch (InvalidInputException e) {
      throw e.at("Op" + op + " at " + position);
    }
  }

  /** Ends the module, which is {@code words}. Messages call ids by their {@code names}. */
  Binary finish(int[] words, IntFunction<String> names) {
    checkHeader(words);
    if (instructions.isEmpty()) {
      throw new InvalidInputException("the module is truncated: it has no instructions");
    }
    if (openFunction != null) {
      throw new InvalidInputException(
          openFunction.place() + ": the module is truncated: this function has no OpFunctionEnd");
    }
    for (int id = usedEarly.nextSetBit(0); id >= 0; id = usedEarly.nextSetBit(id + 1)) {
      if (definitions.find(id) == null) {
        throw new InvalidInputException(
            firstUser(id).place()
                + ": "
                + Text.quote("%" + names.apply(id))
                + " is never defined; it is mistyped, or the module is truncated");
      }
    }
    return new Binary(words, instructions);
  }

  private void add(Op op, int[] words, int start, int limit, Position position) {
    if (instructions.size() == Binary.MAX_INSTRUCTIONS) {
      throw new InvalidInputException(
          "the module has more instructions than the limit of " + Binary.MAX_INSTRUCTIONS);
    }
    int length = words[start] >>> 16;
    if (length > limit - start) {
      throw new InvalidInputException(
          "the module is truncated: only "
              + (limit - start)
              + " of its "
              + length
              + " words remain");
    }
    Row row = Grammar.OPS.get(op.code());
    if (length < 1 + (row.hasType() ? 1 : 0) + (row.hasResult() ? 1 : 0)) {
      throw new InvalidInputException("a word count of " + length + " is too small");
    }
    int at = start + 1;
    int type = row.hasType() ? use(words[at++]) : 0;
    int result = row.hasResult() ? checkId(words[at++]) : 0;
    int[] operands = Arrays.copyOfRange(words, at, start + length);
    Instruction instruction =
        new Instruction(op, type, result, operands, instructions.size(), position, definitions);
    instruction.walk((operand, i, cursor) -> {
      if (operand.kind() == Operand.Kind.ID) {
        use(operands[i]);
      }
    });
    if (result != 0) {
      definitions.add(instruction);
    }
    if (op == Op.Function || op == Op.FunctionEnd) {
      openFunction = op == Op.Function ? instruction : null;
    }
    instructions.add(instruction);
  }

  private int use(int id) {
    if (definitions.find(checkId(id)) == null) {
      usedEarly.set(id);
    }
    return id;
  }

  private int checkId(int id) {
    if (id <= 0 || id >= bound) {
      throw new InvalidInputException(
          "id " + Integer.toUnsignedString(id) + " is not between 1 and " + (bound - 1));
    }
    return id;
  }

  private Instruction firstUser(int id) {
    BitSet used = new BitSet();
    for (Instruction instruction : instructions) {
      used.set(instruction.type());
      instruction.forEachId(used::set);
      if (used.get(id)) {
        return instruction;
      }
    }
    throw new AssertionError(id);
  }

  static void checkHeader(int[] words) {
    if (words.length > 0 && words[0] != Binary.MAGIC) {
      throw new InvalidInputException(
          String.format(
              "not SPIR-V: the first word is 0x%08x, not 0x%08x", words[0], Binary.MAGIC));
    }
    if (words.length < Binary.HEADER_WORDS) {
      throw new InvalidInputException("the module is truncated: it ends inside its header");
    }
    int version = words[1];
    if ((version & 0xFF0000FF) != 0) {
      throw new InvalidInputException(
          String.format("the header is damaged: 0x%08x is not a version", version));
    }
    if (version < Binary.version(1, 0) || version > Binary.version(1, 6)) {
      throw new UnsupportedFeatureException(
          "SPIR-V "
              + (version >> 16)
              + "."
              + (version >> 8 & 0xFF)
              + " is not supported; compile for a version from 1.0 to 1.6");
    }
    if (words[3] < 1 || words[3] > Binary.MAX_BOUND) {
      throw new InvalidInputException(
          "the id bound "
              + Integer.toUnsignedString(words[3])
              + " is not between 1 and the limit of "
              + Binary.MAX_BOUND);
    }
  }
}
