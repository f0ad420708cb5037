package dev.spirvana.debugger.value;

import dev.spirvana.check.internal.Notation;
import dev.spirvana.model.Type;

/** Writes values for people. */
final class Texts {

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
    } else if (type instanceof Type.Struct || type instanceof Type.Array || value.length() > 0) {
      Notation.append(out, type, value.length(), i -> appendPart(value, i, out));
    } else {
      out.append('<').append(type).append('>');
    }
  }

  private static void appendPart(LiveValue whole, int index, StringBuilder out) {
    if (whole.type() instanceof Type.Struct) {
      out.append(whole.childName(index)).append(" = ");
    }
    LiveValue part = whole.child(index);
    if (part instanceof Stored || part instanceof Parts) {
      append(part, out);
    } else {
      out.append(part.text());
    }
  }
}
