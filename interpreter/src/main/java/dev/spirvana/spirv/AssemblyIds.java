package dev.spirvana.spirv;

import dev.spirvana.error.InvalidInputException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * Numbers the ids of an assembly text. {@code %12} keeps its number, and so does a name whose
 * definition ends in the comment {@code ; %12}, as the {@link Disassembler} writes it. Other names
 * take the free numbers in order of appearance.
 */
final class AssemblyIds {
  /** Larger numbers count as names, so that one stray {@code %9999999} costs no memory later. */
  private static final int MAX_KEPT = 1 << 16;

  static final String NUMBER_COMMENT = "; %";

  private final Map<String, Integer> numbers = new HashMap<>();
  private final BitSet taken = new BitSet();
  private final int keptBelow;
  private int lastGiven;

  AssemblyIds(String text, int declaredBound) {
    keptBelow = Math.max(MAX_KEPT, declaredBound);
    taken.set(0);
    String defined = "";
    for (AssemblyLexer lexer = new AssemblyLexer(text); !lexer.peek().isEmpty(); lexer.next()) {
      String token = lexer.peek();
      if (lexer.atResult()) {
        defined = token;
      }
      if (token.startsWith("%")) {
        keep(token, token.substring(1));
      }
      if (!defined.isEmpty() && lexer.comment().startsWith(NUMBER_COMMENT)) {
        keep(defined, lexer.comment().substring(NUMBER_COMMENT.length()));
      }
    }
  }

  /** The number of the id that is spelled {@code token}. */
  int get(String token) {
    Integer known = numbers.get(token);
    if (known != null) {
      return known;
    }
    if (token.length() < 2 || token.charAt(0) != '%') {
      throw new InvalidInputException("expected an id such as %name, found " + Text.quote(token));
    }
    lastGiven = taken.nextClearBit(lastGiven);
    give(token, lastGiven);
    return lastGiven;
  }

  int bound() {
    return taken.length();
  }

  /** How the text spells an id, without its percent sign. */
  String name(int id) {
    for (Map.Entry<String, Integer> entry : numbers.entrySet()) {
      if (entry.getValue() == id) {
        return entry.getKey().substring(1);
      }
    }
    return Integer.toString(id);
  }

  private void keep(String token, String digits) {
    long number = Text.digits(digits, 10);
    if (number > 0
        && number < keptBelow
        && !taken.get((int) number)
        && !numbers.containsKey(token)) {
      give(token, (int) number);
    }
  }

  private void give(String token, int number) {
    if (numbers.size() == Binary.MAX_INSTRUCTIONS) {
      throw new InvalidInputException(
          "the module has more ids than the limit of " + Binary.MAX_INSTRUCTIONS);
    }
    numbers.put(token, number);
    taken.set(number);
  }
}
