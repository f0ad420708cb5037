package dev.spirvana.glsl;

import dev.spirvana.spirv.Op;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One instruction of a module that shaderc has just made, and that is therefore well formed. Unlike
 * an {@link dev.spirvana.spirv.Instruction}, it belongs to no module, and so can be made or
 * altered.
 */
final class RawInstruction {
  static final int HEADER_WORDS = 5;

  private final int[] words;

  private RawInstruction(int[] words) {
    this.words = words;
  }

  static List<RawInstruction> split(int[] module) {
    List<RawInstruction> instructions = new ArrayList<>();
    for (int at = HEADER_WORDS; at < module.length; at += module[at] >>> 16) {
      instructions.add(
          new RawInstruction(Arrays.copyOfRange(module, at, at + (module[at] >>> 16))));
    }
    return instructions;
  }

  static RawInstruction of(Op op, int... operands) {
    int[] words = new int[operands.length + 1];
    words[0] = (words.length << 16) | op.code();
    System.arraycopy(operands, 0, words, 1, operands.length);
    return new RawInstruction(words);
  }

  Op op() {
    return Op.of(words[0] & 0xffff);
  }

  boolean is(Op op) {
    return (words[0] & 0xffff) == op.code();
  }

  int[] words() {
    return words;
  }

  int operandCount() {
    return words.length - 1;
  }

  int operand(int index) {
    return words[index + 1];
  }

  /** The string that is the last operand, and starts at {@code index}. */
  String string(int index) {
    ByteBuffer bytes =
        ByteBuffer.allocate((operandCount() - index) * 4).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asIntBuffer().put(words, index + 1, operandCount() - index);
    String padded = new String(bytes.array(), StandardCharsets.UTF_8);
    return padded.substring(0, padded.indexOf('\0'));
  }

  /** This instruction with all operands from {@code index} on replaced by a string. */
  RawInstruction withString(int index, String string) {
    byte[] bytes = string.getBytes(StandardCharsets.UTF_8);
    int length = bytes.length / 4 + 1;
    int[] result = Arrays.copyOf(words, index + 1 + length);
    ByteBuffer.wrap(Arrays.copyOf(bytes, length * 4))
        .order(ByteOrder.LITTLE_ENDIAN)
        .asIntBuffer()
        .get(result, index + 1, length);
    result[0] = (result.length << 16) | (words[0] & 0xffff);
    return new RawInstruction(result);
  }
}
