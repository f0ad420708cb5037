package dev.spirvana.conformance.internal.parse;

import dev.spirvana.conformance.internal.script.DataType;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.Type;
import dev.spirvana.resource.Format;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** VkScript's data types, which are named as in GLSL. */
final class VkTypes {
  private static final Pattern SCALAR =
      Pattern.compile("(u?)int(?:(8|16|32|64)_t)?|float(?:(16)_t)?|double");
  private static final Pattern COMPOSITE =
      Pattern.compile("(|d|f16|[iu](?:8|16|32|64)?)(?:vec([234])|mat([234])(?:x([234]))?)");
  private static final Map<String, String> OPENGL_TYPES =
      Map.ofEntries(
          Map.entry("byte", "int8_t"),
          Map.entry("ubyte", "uint8_t"),
          Map.entry("short", "int16_t"),
          Map.entry("ushort", "uint16_t"),
          Map.entry("half", "float16_t"));

  private VkTypes() {}

  static DataType named(String name, boolean std140) {
    Matcher composite = COMPOSITE.matcher(name);
    if (!composite.matches()) {
      return DataType.vector(scalar(name), 1);
    }
    Type.Scalar scalar = ofPrefix(composite.group(1));
    if (composite.group(2) != null) {
      return DataType.vector(scalar, Integer.parseInt(composite.group(2)));
    }
    DataType column =
        DataType.vector(
                scalar,
                Integer.parseInt(
                    Objects.requireNonNullElse(composite.group(4), composite.group(3))))
            .asElement(std140);
    return column.repeated(Integer.parseInt(composite.group(3)), column.stride());
  }

  /** A format, or an OpenGL component type and a GLSL type, as in {@code ubyte/vec4}. */
  static DataType attribute(String name) {
    String[] parts = name.split("/", 2);
    if (parts.length == 1) {
      return DataType.of(Format.named(name));
    }
    int components = parts[1].endsWith("vec") ? 1 : named(parts[1], false).fields().size();
    if (parts[1].contains("mat")) {
      throw new InvalidInputException(
          "a column of vertex data is a scalar or a vector, not " + Tokens.quote(parts[1]));
    }
    return DataType.vector(scalar(OPENGL_TYPES.getOrDefault(parts[0], parts[0])), components);
  }

  private static Type.Scalar ofPrefix(String prefix) {
    String width = prefix.length() > 1 ? prefix.substring(1) + "_t" : "";
    return scalar(
        Map.of("d", "double", "i", "int", "u", "uint")
                .getOrDefault(prefix.replaceAll("\\d", ""), "float")
            + width);
  }

  private static Type.Scalar scalar(String name) {
    Matcher match = SCALAR.matcher(name);
    if (!match.matches()) {
      throw new InvalidInputException(
          Tokens.quote(name) + " is not a data type, such as int, uint8_t, vec4 or mat2x3");
    } else if (match.group(1) == null) {
      return new Type.Scalar(
          Type.Kind.FLOAT, name.equals("double") ? 64 : match.group(3) == null ? 32 : 16);
    }
    return new Type.Scalar(
        match.group(1).isEmpty() ? Type.Kind.SINT : Type.Kind.UINT,
        match.group(2) == null ? 32 : Integer.parseInt(match.group(2)));
  }
}
