package dev.spirvana.debugger.value;

import dev.spirvana.model.Type;

/** A variable that the compiler has given no place at this point. */
public record Absent(Type type) implements LiveValue {
  @Override
  public LiveValue child(int index) {
    return new Absent(type.child(index));
  }

  @Override
  public String text() {
    return "<optimised out>";
  }
}
