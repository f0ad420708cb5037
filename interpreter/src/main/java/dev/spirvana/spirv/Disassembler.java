package dev.spirvana.spirv;

import java.util.StringJoiner;

/** Writes a module as assembly in the style of spirv-dis, with readable names for ids. */
public final class Disassembler {
  private static final int OPCODE_COLUMN = 15;

  private final Binary binary;
  private final FriendlyNames names;

  /** Prepares the names of the module's ids. */
  public Disassembler(Binary binary) {
    this.binary = binary;
    this.names = new FriendlyNames(binary);
  }

  /**
   * The whole module. A comment after the definition of each named id gives its number, with which
   * {@link SpirvReader} assembles the text to the same words.
   */
  public String text() {
    StringBuilder out = new StringBuilder("; SPIR-V");
    out.append("\n; Version: 1.").append(binary.version() >> 8 & 0xFF);
    out.append("\n; Generator: 0x").append(Integer.toHexString(binary.generator()));
    out.append("\n; Bound: ").append(binary.bound()).append("\n; Schema: 0\n");
    for (Instruction instruction : binary.instructions()) {
      String result = result(instruction);
      out.append(" ".repeat(Math.max(0, OPCODE_COLUMN - result.length()))).append(result);
      append(instruction, out);
      if (names.has(instruction.result())) {
        out.append(' ').append(AssemblyIds.NUMBER_COMMENT).append(instruction.result());
      }
      out.append('\n');
    }
    return out.toString();
  }

  /** One instruction of the module, on one line: line breaks in strings are shown as spaces. */
  public String line(Instruction instruction) {
    StringBuilder out = new StringBuilder(result(instruction));
    append(instruction, out);
    return out.toString().replace('\n', ' ').replace('\r', ' ');
  }

  /** An id as the disassembly spells it, such as {@code %color} or {@code %12}. */
  public String name(int id) {
    return "%" + names.get(id);
  }

  private String result(Instruction instruction) {
    return instruction.result() == 0 ? "" : name(instruction.result()) + " = ";
  }

  private void append(Instruction instruction, StringBuilder out) {
    out.append("Op").append(instruction.op());
    if (instruction.type() != 0) {
      out.append(' ').append(name(instruction.type()));
    }
    instruction.walk(
        (operand, at, cursor) -> out.append(' ').append(operand(instruction, operand, at, cursor)));
  }

  private String operand(Instruction instruction, Operand operand, int at, OperandCursor cursor) {
    int word = instruction.operand(at);
    return switch (operand.kind()) {
      case ID -> name(word);
      case STRING -> quote(instruction.string(at));
      case ENUM -> enumerant(operand.table(), word);
      case OPCODE -> Op.of(word).name();
      case EXTINST -> {
        Row row = cursor.extendedInstruction(word);
        yield row == null ? Integer.toUnsignedString(word) : row.name();
      }
      case INT, FLOAT, NUMBER, CASE -> instruction.literal(at, cursor.numberType(operand));
    };
  }

  private static String enumerant(Table table, int word) {
    StringJoiner joined = new StringJoiner("|").setEmptyValue("None");
    for (Row row : table.decode(word)) {
      joined.add(row.name());
    }
    return joined.toString();
  }

  /** A backslash splits CRLF, which a reader would otherwise take for the file's own line end. */
  private static String quote(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\r\n", "\r\\\n") + '"';
  }
}
