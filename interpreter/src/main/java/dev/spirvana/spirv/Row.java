package dev.spirvana.spirv;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An instruction or an enumerant in a {@link Table}, with the operands that follow it. */
final class Row implements Enumerant {
  private final int code;
  private final String text;
  private volatile @Nullable Signature signature;

  private record Signature(boolean hasType, boolean hasResult, List<Operand> operands) {}

  Row(int code, String text) {
    this.code = code;
    this.text = text;
  }

  @Override
  public int code() {
    return code;
  }

  String name() {
    return names()[0];
  }

  /** The canonical name, then its aliases. */
  String[] names() {
    int space = text.indexOf(' ');
    return (space < 0 ? text : text.substring(0, space)).strip().split(",", -1);
  }

  boolean hasType() {
    return signature().hasType;
  }

  boolean hasResult() {
    return signature().hasResult;
  }

  /** The operands other than the result type and the result. */
  List<Operand> operands() {
    return signature().operands;
  }

  private Signature signature() {
    Signature result = signature;
    if (result == null) {
      boolean hasType = false;
      boolean hasResult = false;
      List<Operand> operands = new ArrayList<>();
      String[] fields = text.strip().split(" ", -1);
      for (int i = 1; i < fields.length; i++) {
        switch (fields[i]) {
          case "type" -> hasType = true;
          case "result" -> hasResult = true;
          default -> operands.add(Operand.parse(fields[i]));
        }
      }
      result = new Signature(hasType, hasResult, operands);
      signature = result;
    }
    return result;
  }
}
