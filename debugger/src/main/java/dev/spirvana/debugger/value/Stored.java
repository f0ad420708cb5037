package dev.spirvana.debugger.value;

import dev.spirvana.ir.Wide;
import dev.spirvana.model.Layout;
import dev.spirvana.model.Type;
import java.util.OptionalLong;
import java.util.function.IntUnaryOperator;

/**
 * A value that lies in words.
 *
 * @param memory gives the word at an index
 * @param offset of the value, in bytes
 * @param end of the memory in bytes, which decides the length of a runtime array
 */
public record Stored(Layout layout, IntUnaryOperator memory, int offset, long end)
    implements LiveValue {
  /** The value that these words make, in the order that {@link Type} describes. */
  public static Stored of(Type type, int... words) {
    return new Stored(Layout.packed(type), i -> words[i], 0, 4L * words.length);
  }

  @Override
  public Type type() {
    return layout.type();
  }

  @Override
  public int length() {
    return type() instanceof Type.Array array && array.length() == 0
        ? (int) (Math.max(0, end - offset) / Math.max(1, layout.stride()))
        : type().length();
  }

  @Override
  public LiveValue child(int index) {
    return new Stored(layout.child(index), memory, offset + layout.offset(index), end);
  }

  @Override
  public OptionalLong bits() {
    if (type() instanceof Type.Pointer) {
      return OptionalLong.of(
          layout.explicit() ? Wide.join(word(0), word(1)) : Wide.join(word(1), word(0)));
    } else if (type() instanceof Type.Scalar scalar) {
      return OptionalLong.of(
          scalar.width() == 64
              ? Wide.join(word(0), word(1))
              : (word(0) >>> (8 * (offset & 3))) & ((1L << scalar.width()) - 1));
    }
    return OptionalLong.empty();
  }

  private int word(int index) {
    return memory.applyAsInt((offset >> 2) + index);
  }
}
