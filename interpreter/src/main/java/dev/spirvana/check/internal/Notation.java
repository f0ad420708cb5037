package dev.spirvana.check.internal;

import dev.spirvana.model.Type;
import java.util.function.IntConsumer;

/** Writes composite values for people, the same in faults and in the debugger. */
public final class Notation {
  private static final int MAX_LENGTH = 400;

  private Notation() {}

  /** Puts brackets that suit a type around its parts, and cuts a long text short. */
  public static void append(StringBuilder out, Type type, int length, IntConsumer appendPart) {
    String brackets =
        type instanceof Type.Vector ? "()" : type instanceof Type.Struct ? "{}" : "[]";
    out.append(brackets.charAt(0));
    for (int i = 0; i < length; i++) {
      out.append(i == 0 ? "" : ", ");
      if (out.length() > MAX_LENGTH) {
        out.append("... ").append(length - i).append(" more");
        break;
      }
      appendPart.accept(i);
    }
    out.append(brackets.charAt(1));
  }
}
