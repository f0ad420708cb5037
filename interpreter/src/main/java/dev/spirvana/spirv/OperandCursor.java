package dev.spirvana.spirv;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.spirv.Operand.Kind;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Says which operand an instruction expects next. That depends on the values before it: enumerants
 * bring parameters, and extended instructions their own operands. Decoding and encoding both call
 * {@link #next} and then {@link #accept} for each operand, and {@link #finish} after the last.
 */
final class OperandCursor {
  private static final List<Operand> ANY_IDS = List.of(Operand.parse("id*"));

  private final ArrayDeque<Operand> expected = new ArrayDeque<>();
  private final Definitions definitions;
  private final int type;
  private int accepted;
  private int firstWord;

  OperandCursor(Row instruction, int type, Definitions definitions) {
    this.definitions = definitions;
    this.type = type;
    expect(instruction.operands());
  }

  /** The operand that {@link #next} would return, if the instruction can take another. */
  @Nullable Operand peek() {
    return expected.peek();
  }

  Operand next() {
    Operand operand = expected.peek();
    if (operand == null) {
      throw new InvalidInputException("too many operands");
    }
    if (!operand.repeats()) {
      expected.pop();
    }
    if (operand.partner() != null) {
      expected.push(operand.partner());
    }
    return operand;
  }

  /** Takes note of the first word of the operand that {@link #next} returned. */
  void accept(Operand operand, int word) {
    if (accepted++ == 0) {
      firstWord = word;
    }
    switch (operand.kind()) {
      case ENUM -> {
        List<Row> rows = operand.table().decode(word);
        for (int i = rows.size() - 1; i >= 0; i--) {
          expect(rows.get(i).operands());
        }
      }
      case EXTINST -> {
        Row row = extendedInstruction(word);
        expected.clear();
        expect(row == null ? ANY_IDS : row.operands());
      }
      case OPCODE -> {
        Row row = Grammar.OPS.get(Op.of(word).code());
        if (!row.hasType() || hasContextualOperand(row)) {
          throw new InvalidInputException("Op" + row.name() + " cannot compute a constant");
        }
        expect(row.operands());
      }
      default -> {}
    }
  }

  void finish() {
    Operand operand = expected.peek();
    if (operand != null && !operand.optional()) {
      throw new InvalidInputException("too few operands: expected " + operand.description());
    }
  }

  /** The type of a numeric literal. */
  NumberType numberType(Operand operand) {
    return switch (operand.kind()) {
      case NUMBER -> definitions.numberType(type);
      case CASE -> definitions.caseType(firstWord);
      case FLOAT -> NumberType.FLOAT;
      default -> NumberType.WORD;
    };
  }

  /** The set that this OpExtInst uses, if the grammar has it. */
  @Nullable Table extendedSet() {
    return Grammar.extendedSet(definitions.importName(firstWord));
  }

  /** Null for an unknown set, or for a non-semantic instruction that is newer than the grammar. */
  @Nullable Row extendedInstruction(int number) {
    Table set = extendedSet();
    if (set == null) {
      return null;
    }
    return set.name().startsWith("NonSemantic.") ? set.find(number) : set.get(number);
  }

  private static boolean hasContextualOperand(Row row) {
    for (Operand operand : row.operands()) {
      Kind kind = operand.kind();
      if (kind == Kind.OPCODE || kind == Kind.EXTINST || kind == Kind.NUMBER) {
        return true;
      }
    }
    return false;
  }

  private void expect(List<Operand> operands) {
    for (int i = operands.size() - 1; i >= 0; i--) {
      expected.push(operands.get(i));
    }
  }
}
