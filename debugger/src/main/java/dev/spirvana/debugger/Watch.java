package dev.spirvana.debugger;

import dev.spirvana.debugger.value.Absent;
import dev.spirvana.debugger.value.LiveValue;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.Type;
import dev.spirvana.spirv.Instruction;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Notices when the bits of a value change. */
final class Watch implements Breakpoint.Trigger {
  private final String name;
  private final Supplier<LiveValue> value;
  private long[] bits = {};
  private String text = "";

  Watch(String name, Supplier<LiveValue> value) {
    this.name = name;
    this.value = value;
  }

  private LiveValue read() {
    try {
      return value.get();
    } catch (InvalidInputException outOfReach) {
      return new Absent(new Type.Nothing());
    }
  }

  private static long[] bits(LiveValue value) {
    return value.leaves().mapToLong(leaf -> leaf.bits().orElseThrow()).toArray();
  }

  @Override
  public void reset() {
    bits = bits(read());
    text = read().text();
  }

  @Override
  public @Nullable String after(@Nullable Instruction ran) {
    if (Arrays.equals(bits, bits(read()))) {
      return null;
    }
    String old = text;
    reset();
    return name + " changes from " + old + " to " + text;
  }
}
