package dev.spirvana.conformance.internal.parse;

import dev.spirvana.conformance.internal.script.DataType;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.Type;
import dev.spirvana.resource.Format;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** AmberScript's data types, and the {@code STRUCT}s that a script declares. */
final class AmberTypes {
  private static final int MAX_STRUCTS = 256;
  private static final Pattern SCALAR = Pattern.compile("(u?)int(8|16|32|64)|float(16)?|double");
  private static final Pattern VECTOR = Pattern.compile("vec([234])<(\\w+)>");
  private static final Pattern MATRIX = Pattern.compile("mat([234])x([234])<(\\w+)>");
  private static final Pattern ARRAY = Pattern.compile("([^\\[]++)\\[(\\d{0,9})]");
  private static final Pattern FORMAT = Pattern.compile("(?:[RGBADSXE]\\d{1,2}){1,4}_\\w++");

  private final Tokens tokens;
  private final Map<String, Struct> structs = new HashMap<>();

  private record Struct(DataType std430, DataType std140) {}

  private record Member(
      String type,
      @Nullable Integer offset,
      @Nullable Integer arrayStride,
      @Nullable Integer matrixStride) {}

  AmberTypes(Tokens tokens) {
    this.tokens = tokens;
  }

  /** The type of a buffer's elements. The elements of an array type are the buffer's own. */
  DataType element(String name, boolean std140) {
    Matcher array = ARRAY.matcher(name);
    return array.matches()
        ? single(array.group(1), std140, null).asElement(std140)
        : single(name, std140, null);
  }

  private DataType single(String name, boolean std140, @Nullable Integer matrixStride) {
    Struct struct = structs.get(name);
    Matcher vector = VECTOR.matcher(name);
    Matcher matrix = MATRIX.matcher(name);
    if (matrix.matches()) {
      DataType column =
          DataType.vector(scalar(matrix.group(3)), Integer.parseInt(matrix.group(2)))
              .asElement(std140);
      return column.repeated(
          Integer.parseInt(matrix.group(1)),
          Objects.requireNonNullElse(matrixStride, column.stride()));
    } else if (matrixStride != null) {
      throw new InvalidInputException("only a matrix has a MATRIX_STRIDE");
    } else if (struct != null) {
      return std140 ? struct.std140() : struct.std430();
    } else if (vector.matches()) {
      return DataType.vector(scalar(vector.group(2)), Integer.parseInt(vector.group(1)));
    }
    return FORMAT.matcher(name).matches()
        ? DataType.of(Format.named(name))
        : DataType.vector(scalar(name), 1);
  }

  static Type.Scalar scalar(String name) {
    Matcher match = SCALAR.matcher(name);
    if (!match.matches()) {
      throw new InvalidInputException(
          Tokens.quote(name)
              + " is not a data type, such as int32, float, vec4<float>, mat2x2<float>, a format or a STRUCT");
    } else if (match.group(2) != null) {
      return new Type.Scalar(
          match.group(1).isEmpty() ? Type.Kind.SINT : Type.Kind.UINT,
          Integer.parseInt(match.group(2)));
    }
    return new Type.Scalar(
        Type.Kind.FLOAT, name.equals("double") ? 64 : match.group(3) == null ? 32 : 16);
  }

  /** Reads what follows {@code STRUCT}. */
  void struct() {
    if (structs.size() == MAX_STRUCTS) {
      throw new InvalidInputException("a script is limited to " + MAX_STRUCTS + " structs");
    }
    String name = tokens.word("the struct's name");
    Integer stride = tokens.accept("STRIDE") ? bytes() : null;
    tokens.endLine();
    Struct struct = new Struct(DataType.emptyStruct(false), DataType.emptyStruct(true));
    while (tokens.inBlock("STRUCT " + name)) {
      Member member = member();
      struct = new Struct(add(struct.std430(), member, false), add(struct.std140(), member, true));
    }
    if (struct.std430().fields().isEmpty()) {
      throw new InvalidInputException("struct " + Tokens.quote(name) + " has no members");
    }
    DataType std430 =
        struct.std430().repeated(1, Objects.requireNonNullElse(stride, struct.std430().stride()));
    // The stride may be meant for the tighter layout alone.
    DataType std140 =
        struct
            .std140()
            .repeated(
                1,
                stride != null && stride >= struct.std140().size()
                    ? stride
                    : struct.std140().stride());
    Declarations.declare(structs, "struct", name, new Struct(std430, std140));
  }

  private Member member() {
    String type = tokens.word("a member's type");
    tokens.word("the member's name");
    Map<String, Integer> given = new HashMap<>();
    while (Set.of("OFFSET", "ARRAY_STRIDE", "MATRIX_STRIDE").contains(tokens.peek())) {
      given.put(tokens.word("an option"), bytes());
    }
    tokens.endLine();
    return new Member(
        type, given.get("OFFSET"), given.get("ARRAY_STRIDE"), given.get("MATRIX_STRIDE"));
  }

  private int bytes() {
    return tokens.integer("a number of bytes", 0, DataType.MAX_BYTES);
  }

  private DataType add(DataType struct, Member member, boolean std140) {
    Matcher array = ARRAY.matcher(member.type());
    DataType type =
        single(array.matches() ? array.group(1) : member.type(), std140, member.matrixStride());
    if (array.matches()) {
      DataType element = type.asElement(std140);
      int length = array.group(2).isEmpty() ? 1 : Math.max(1, Integer.parseInt(array.group(2)));
      int step = Objects.requireNonNullElse(member.arrayStride(), element.stride());
      type = element.repeated(length, std140 ? Math.max(step, element.size()) : step);
    } else if (member.arrayStride() != null) {
      throw new InvalidInputException("only an array has an ARRAY_STRIDE");
    }
    // Offsets meant for the tighter layout must not stop the other from being worked out.
    Integer offset = member.offset();
    return struct.plus(type, std140 && offset != null && offset < struct.size() ? null : offset);
  }
}
