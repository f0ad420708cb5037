package dev.spirvana.conformance.random;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** The constants and functions of a module as they are written, and the dice that decide them. */
final class Assembly {
  private final SplittableRandom random;
  private final Map<String, String> constants = new LinkedHashMap<>();
  private final List<String> lines = new ArrayList<>();
  private int ids;
  private String block = "";

  Assembly(long seed) {
    this.random = new SplittableRandom(seed);
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  boolean oneIn(int times) {
    return below(times) == 0;
  }

  <T> T pick(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  String newId() {
    return "%v" + ++ids;
  }

  String constant(String type, Object literal) {
    return constants.computeIfAbsent("OpConstant %" + type + " " + literal, _ -> newId());
  }

  String uint(int value) {
    return constant("uint", Integer.toUnsignedString(value));
  }

  /** Writes an instruction that has a result, and gives its id. */
  String value(String type, String op, String... operands) {
    String id = newId();
    line(id + " = Op" + op + " %" + type + " " + String.join(" ", operands));
    return id;
  }

  void effect(String op, String... operands) {
    line("Op" + op + " " + String.join(" ", operands));
  }

  /** Gives the line's number, for {@link #extend}. */
  int line(String text) {
    lines.add(text);
    return lines.size() - 1;
  }

  void extend(int line, String... operands) {
    lines.set(line, lines.get(line) + " " + String.join(" ", operands));
  }

  void label(String id) {
    line(id + " = OpLabel");
    block = id;
  }

  /** The label of the block being written. */
  String block() {
    return block;
  }

  String text() {
    StringBuilder text = new StringBuilder();
    constants.forEach((constant, id) -> text.append(id + " = " + constant + "\n"));
    lines.forEach(line -> text.append(line.stripTrailing()).append('\n'));
    return text.toString();
  }
}
