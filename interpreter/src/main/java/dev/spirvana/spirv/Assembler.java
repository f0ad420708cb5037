package dev.spirvana.spirv;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.spirv.NumberType.Form;
import java.util.StringTokenizer;

/** Reads the assembly language of spirv-as and spirv-dis. */
final class Assembler {
  private static final NumberType SIGNED_WORD = new NumberType(Form.SIGNED, 32);

  private final String text;
  private final int declaredBound;
  private final AssemblyLexer lexer;
  private final AssemblyIds ids;
  private final Encoder encoder = new Encoder(Binary.MAX_BOUND);

  Assembler(String text) {
    this.text = text;
    long bound = Text.digits(header("Bound"), 10);
    declaredBound = bound <= Binary.MAX_BOUND ? (int) bound : 0;
    ids = new AssemblyIds(text, declaredBound);
    lexer = new AssemblyLexer(text);
  }

  /** Whether the text, past its comments, starts as no shader source can. */
  static boolean recognizes(String text) {
    int at = 0;
    boolean commented = false;
    while (at < text.length() && (text.charAt(at) <= ' ' || text.charAt(at) == ';')) {
      commented |= text.charAt(at) == ';';
      at = text.charAt(at) == ';' ? Text.lineEnd(text, at) : at + 1;
    }
    String start = text.substring(at, Math.min(at + 3, text.length()));
    if (start.isEmpty()) {
      return commented;
    }
    return AssemblyLexer.isOpcode(start)
        || "Op".startsWith(start)
        || "%!".indexOf(start.charAt(0)) >= 0;
  }

  /** The version in the header comment, or else the newest, as spirv-as assumes. */
  int declaredVersion() {
    String version = header("Version");
    long minor = version.startsWith("1.") ? Text.digits(version.substring(2), 10) : -1;
    return Binary.version(1, minor >= 0 && minor <= 0xFF ? (int) minor : 6);
  }

  Binary assemble(int version) {
    while (!lexer.peek().isEmpty()) {
      instruction();
    }
    String generator = header("Generator");
    long tool = generator.startsWith("0x") ? Text.digits(generator.substring(2), 16) : 0;
    int bound = Math.max(ids.bound(), declaredBound);
    return encoder.finish(version, (int) Math.max(tool, 0), bound, ids::name);
  }

  /** The value in a comment {@code ; Key: value} that spirv-dis's header has, or "". */
  private String header(String key) {
    if (!text.stripLeading().startsWith("; SPIR-V")) {
      return "";
    }
    String label = "; " + key + ":";
    int at = text.indexOf(label);
    return at < 0 ? "" : text.substring(at + label.length(), Text.lineEnd(text, at)).strip();
  }

  private void instruction() {
    int line = lexer.line();
    Row row = null;
    try {
      if (lexer.peek().startsWith("!")) {
        rawOperands();
      } else {
        String result = "";
        if (lexer.atResult()) {
          result = lexer.next();
          lexer.next();
        }
        row = opcode(lexer.next());
        body(row, result);
      }
    } catch (InvalidInputException e) {
      throw e.at((row == null ? "line " : "Op" + row.name() + " at line ") + line);
    }
    encoder.end(line);
  }

  private static Row opcode(String token) {
    if (token.isEmpty()) {
      throw new InvalidInputException("the module is truncated: expected an instruction");
    }
    Row row = token.startsWith("Op") ? Grammar.OPS.find(token.substring(2)) : null;
    if (row == null) {
      throw new InvalidInputException("unknown instruction " + Text.quote(token));
    }
    return row;
  }

  private void body(Row row, String result) {
    if (row.hasResult() == result.isEmpty()) {
      throw new InvalidInputException(
          row.hasResult()
              ? "it needs a result: put '%name =' before it"
              : "it has no result to name");
    }
    encoder.word(row.code());
    int type = 0;
    if (row.hasType()) {
      if (lexer.atInstructionEnd()) {
        throw new InvalidInputException("too few operands: expected its result type");
      }
      String token = lexer.next();
      type = token.startsWith("!") ? rawWord(token) : ids.get(token);
      encoder.word(type);
    }
    if (row.hasResult()) {
      encoder.word(ids.get(result));
    }
    OperandCursor cursor = encoder.cursor(row, type);
    while (!lexer.atInstructionEnd()) {
      if (lexer.peek().startsWith("!")) {
        rawOperands();
      } else if (cursor.peek() == null) {
        throw new InvalidInputException("too many operands: found " + Text.quote(lexer.peek()));
      } else {
        operand(lexer.next(), cursor);
      }
    }
    encoder.countWords();
  }

  private void operand(String token, OperandCursor cursor) {
    Operand operand = cursor.next();
    if (operand.kind() == Operand.Kind.STRING) {
      if (!token.startsWith("\"")) {
        throw new InvalidInputException("expected a string in quotes, found " + Text.quote(token));
      }
      encoder.string(token.substring(1));
      cursor.accept(operand, 0);
      return;
    }
    NumberType type = cursor.numberType(operand);
    long value =
        switch (operand.kind()) {
          case ID -> ids.get(token);
          case ENUM -> enumerant(operand.table(), token);
          case OPCODE -> opcode("Op" + token).code();
          case EXTINST -> extendedInstruction(token, cursor);
          default -> Literals.parse(token, type);
        };
    encoder.word((int) value);
    if (type.words() == 2) {
      encoder.word((int) (value >>> 32));
    }
    cursor.accept(operand, (int) value);
  }

  private static int enumerant(Table table, String token) {
    if (!table.isMask()) {
      return table.get(token).code();
    }
    int mask = 0;
    for (StringTokenizer names = new StringTokenizer(token, "|"); names.hasMoreTokens(); ) {
      String name = names.nextToken();
      mask |= name.equals("None") ? 0 : table.get(name).code();
    }
    return mask;
  }

  private static long extendedInstruction(String token, OperandCursor cursor) {
    Table set = cursor.extendedSet();
    return set == null || Text.isDigit(token.charAt(0))
        ? Literals.parse(token, NumberType.WORD)
        : set.get(token).code();
  }

  /** From a {@code !word} on, the grammar no longer applies: tokens say what they are. */
  private void rawOperands() {
    while (!lexer.atInstructionEnd()) {
      String token = lexer.next();
      if (token.startsWith("\"")) {
        encoder.string(token.substring(1));
      } else {
        encoder.word(token.startsWith("%") ? ids.get(token) : rawWord(token));
      }
    }
  }

  private static int rawWord(String token) {
    if (token.startsWith("!")) {
      return (int) Literals.parse(token.substring(1), NumberType.WORD);
    }
    NumberType integer = token.startsWith("-") ? SIGNED_WORD : NumberType.WORD;
    return (int) Literals.parse(token, token.contains(".") ? NumberType.FLOAT : integer);
  }
}
