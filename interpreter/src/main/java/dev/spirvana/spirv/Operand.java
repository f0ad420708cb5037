package dev.spirvana.spirv;

import static java.util.Objects.requireNonNull;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One place in an instruction, as the grammar describes it.
 *
 * @param values the enumerants, for {@link Kind#ENUM}
 * @param partner the operand that must follow this one, if the two are a pair
 */
record Operand(
    Kind kind,
    @Nullable Table values,
    boolean optional,
    boolean repeats,
    @Nullable Operand partner) {

  enum Kind {
    ID("an id"),
    INT("an integer"),
    FLOAT("a number"),
    STRING("a string"),
    /** A literal of the instruction's result type. */
    NUMBER("a number"),
    /** A literal of the type of a switch's selector. */
    CASE("a case value"),
    /** The number of an instruction in the extended set that the previous operand names. */
    EXTINST("an extended instruction"),
    /** The operation of an OpSpecConstantOp. */
    OPCODE("an opcode"),
    ENUM("an enumerant");

    private final String description;

    Kind(String description) {
      this.description = description;
    }
  }

  /** Parses the notation that {@link Grammar} describes. */
  static Operand parse(String field) {
    boolean repeats = field.endsWith("*");
    boolean optional = repeats || field.endsWith("?");
    String name = optional ? field.substring(0, field.length() - 1) : field;
    if (Character.isUpperCase(name.charAt(0))) {
      return new Operand(Kind.ENUM, Grammar.table(name), optional, repeats, null);
    }
    int plus = name.indexOf('+');
    Operand partner = plus < 0 ? null : parse(name.substring(plus + 1));
    String kind = plus < 0 ? name : name.substring(0, plus);
    return new Operand(
        Kind.valueOf(kind.toUpperCase(Locale.ROOT)), null, optional, repeats, partner);
  }

  Table table() {
    return requireNonNull(values);
  }

  /** What belongs here, for messages. */
  String description() {
    return values == null ? kind.description : "its " + values.name();
  }
}
