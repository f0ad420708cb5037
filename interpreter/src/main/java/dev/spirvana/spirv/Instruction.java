package dev.spirvana.spirv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spirvana.error.InvalidInputException;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * One immutable instruction of a {@link Binary}. Operand words are numbered from zero, starting
 * after the result type and the result.
 */
public final class Instruction {
  private final Op op;
  private final int type;
  private final int result;
  private final int[] operands;
  private final int index;
  private final Position position;
  private final Definitions definitions;

  /** Where an instruction was read: a word offset in binary forms, a line in text. */
  record Position(String unit, int number) {
    @Override
    public String toString() {
      return unit + " " + number;
    }
  }

  /** Receives each operand with the number of its first word. */
  interface Visitor {
    void visit(Operand operand, int at, OperandCursor cursor);
  }

  Instruction(
      Op op,
      int type,
      int result,
      int[] operands,
      int index,
      Position position,
      Definitions definitions) {
    this.op = op;
    this.type = type;
    this.result = result;
    this.operands = operands;
    this.index = index;
    this.position = position;
    this.definitions = definitions;
  }

  public Op op() {
    return op;
  }

  /** Whether it points into what its first operand points to, by the indices that follow. */
  public boolean isAccessChain() {
    return op == Op.AccessChain || op == Op.InBoundsAccessChain;
  }

  /** The id of the result type, or 0. */
  public int type() {
    return type;
  }

  /** The id that this instruction defines, or 0. */
  public int result() {
    return result;
  }

  /** The number of operand words. */
  public int count() {
    return operands.length;
  }

  /** Operand word {@code i}; a missing word is invalid input. */
  public int operand(int i) {
    if (i < 0 || i >= operands.length) {
      throw new InvalidInputException(place() + ": operand " + (i + 1) + " is missing");
    }
    return operands[i];
  }

  /** A copy of the operand words from number {@code from} on; empty if there are none. */
  public int[] operands(int from) {
    return Arrays.copyOfRange(operands, Math.min(from, operands.length), operands.length);
  }

  /** The literal string that starts at operand word {@code i}. */
  public String string(int i) {
    byte[] bytes = new byte[4 * stringWords(i)];
    int length = 0;
    while ((bytes[length] = (byte) (operands[i + length / 4] >>> (8 * (length % 4)))) != 0) {
      length++;
    }
    return new String(bytes, 0, length, UTF_8);
  }

  /** The number of words in the literal string that starts at operand word {@code i}. */
  public int stringWords(int i) {
    int end = stringEnd(i);
    if (end < 0) {
      throw new InvalidInputException(place() + ": a string is missing or not terminated");
    }
    return end - i;
  }

  /** The position in {@link Binary#instructions()}. */
  public int index() {
    return index;
  }

  /** For messages: "OpFAdd at word 120", or "OpFAdd at line 57" if it was read from text. */
  public String place() {
    return "Op" + op + " at " + position;
  }

  /** Passes each id that this instruction uses, other than its result type, in order. */
  public void forEachId(IntConsumer action) {
    OperandCursor cursor = cursor();
    for (int at = 0; at < operands.length; ) {
      Operand operand = cursor.next();
      if (operand.kind() == Operand.Kind.ID) {
        action.accept(operands[at]);
      }
      at = skip(operand, at, cursor);
    }
  }

  @Override
  public String toString() {
    return place();
  }

  /** The numeric literal that starts at operand word {@code at}, as assembly spells it. */
  String literal(int at, NumberType numberType) {
    long high = numberType.words() == 2 ? (long) operands[at + 1] << 32 : 0;
    return Literals.format(high | Integer.toUnsignedLong(operands[at]), numberType);
  }

  /** Visits the operands, and checks that they are what the grammar asks for. */
  void walk(Visitor visitor) {
    OperandCursor cursor = cursor();
    for (int at = 0; at < operands.length; ) {
      Operand operand = cursor.next();
      int next = skip(operand, at, cursor);
      visitor.visit(operand, at, cursor);
      at = next;
    }
    cursor.finish();
  }

  private OperandCursor cursor() {
    return new OperandCursor(Grammar.OPS.get(op.code()), type, definitions);
  }

  private int skip(Operand operand, int at, OperandCursor cursor) {
    boolean string = operand.kind() == Operand.Kind.STRING;
    int next = string ? stringEnd(at) : at + cursor.numberType(operand).words();
    if (next < 0 || next > operands.length) {
      throw new InvalidInputException(
          string ? "a string is not terminated" : "a 64-bit literal needs two words");
    }
    cursor.accept(operand, operands[at]);
    return next;
  }

  /** The word after the first that holds a zero byte, or -1. */
  private int stringEnd(int from) {
    for (int i = from; i < operands.length; i++) {
      int word = operands[i];
      if (((word - 0x01010101) & ~word & 0x80808080) != 0) {
        return i + 1;
      }
    }
    return -1;
  }
}
