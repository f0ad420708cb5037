package dev.spirvana.conformance.internal.script;

import dev.spirvana.resource.Buffer;
import java.util.stream.LongStream;

/** Numbers that a script spells out, as the bits of consecutive fields of a type. */
public final class Values {
  private final DataType type;
  private final long[] bits;

  public Values(DataType type, LongStream bits) {
    this.type = type;
    this.bits = bits.toArray();
  }

  public DataType type() {
    return type;
  }

  public int count() {
    return bits.length;
  }

  public long get(int index) {
    return bits[index];
  }

  /** The number of elements that they reach into. */
  public int elements() {
    return type.elementsFor(bits.length);
  }

  /** Stores as many as fit, from a byte offset. */
  public void writeTo(Buffer buffer, int offset) {
    for (int i = 0; i < bits.length && fits(buffer, offset, i); i++) {
      type.write(buffer, offset, i, bits[i]);
    }
  }

  /** Whether the n-th number would lie inside a buffer. */
  public boolean fits(Buffer buffer, int offset, int index) {
    return offset + type.offsetOf(index) + type.scalarOf(index).width() / 8 <= buffer.size();
  }
}
