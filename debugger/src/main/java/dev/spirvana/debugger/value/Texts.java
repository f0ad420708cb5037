package dev.spirvana.debugger.value;

import dev.spirvana.model.Type;

/** Writes values for people. */
final class Texts {
  private static final int MAX_LENGTH = 400;

  private Texts() {}

  static String of(LiveValue value) {
    StringBuilder out = new StringBuilder();
    append(value, out);
    return out.toString();
  }

  private static void append(LiveValue value, StringBuilder out) {
    Type type = value.type();
    if (value.bits().isPresent()) {
      out.append(
          type instanceof Type.Scalar
              ? value.scalar()
              : "0x" + Long.toHexString(value.bits().getAsLong()));
    } else if (type instanceof Type.Vector) {
      appendParts(value, "(", ")", out);
    } else if (type instanceof Type.Struct) {
      appendParts(value, "{", "}", out);
    } else if (type instanceof Type.Array || value.length() > 0) {
      appendParts(value, "[", "]", out);
    } else {
      out.append('<').append(type).append('>');
    }
  }

  private static void appendParts(LiveValue value, String open, String close, StringBuilder out) {
    out.append(open);
    for (int i = 0; i < value.length(); i++) {
      out.append(i == 0 ? "" : ", ");
      if (out.length() > MAX_LENGTH) {
        out.append("... ").append(value.length() - i).append(" more");
        break;
      }
      if (value.type() instanceof Type.Struct) {
        out.append(value.childName(i)).append(" = ");
      }
      LiveValue child = value.child(i);
      if (child instanceof Stored || child instanceof Parts) {
        append(child, out);
      } else {
        out.append(child.text());
      }
    }
    out.append(close);
  }
}
