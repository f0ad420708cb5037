package dev.spirvana.debugger.value;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.Type;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A typed value, or a part of one. It reads memory when asked, so take what you need before the
 * debugger moves.
 */
public interface LiveValue {
  /** Its type; {@link Type.Nothing} for a row of an image, and where the module does not say. */
  Type type();

  /** The number of components, columns, elements, members or texels along the next axis. */
  default int length() {
    return type().length();
  }

  /** One of its {@link #length} parts. */
  LiveValue child(int index);

  /** What follows a path to reach a part: a member's or component's name, or {@code [index]}. */
  default String childName(int index) {
    if (type() instanceof Type.Struct struct) {
      String name = struct.members().get(index).name();
      return name.isEmpty() ? "_" + index : name;
    }
    return type() instanceof Type.Vector ? "xyzw".substring(index, index + 1) : "[" + index + "]";
  }

  /** The bits of a scalar or of an address; empty for others, and if it was optimised out. */
  default OptionalLong bits() {
    return OptionalLong.empty();
  }

  /** A scalar as a Boolean, Long, BigInteger, Float or Double. */
  default Object scalar() {
    if (type() instanceof Type.Scalar scalar && bits().isPresent()) {
      return scalar.decode(bits().getAsLong());
    }
    throw new InvalidInputException("expected a number or a truth value, not " + text());
  }

  /** The scalars and addresses that it is made of, in order. */
  default Stream<LiveValue> leaves() {
    return bits().isPresent()
        ? Stream.of(this)
        : IntStream.range(0, length()).mapToObj(this::child).flatMap(LiveValue::leaves);
  }

  /** The value on one line, cut short if it is long. Floats have the digits that identify them. */
  default String text() {
    return Texts.of(this);
  }
}
