package dev.spirvana.resource;

import dev.spirvana.error.InvalidInputException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;

/** Bytes that shaders read and write, kept as little-endian words. */
public final class Buffer {
  /** The largest size: offsets in a shader have 31 bits. */
  public static final int MAX_BYTES = Integer.MAX_VALUE - 3;

  private final int[] words;
  private final int size;

  /** A buffer of zeros. */
  public Buffer(long bytes) {
    if (bytes < 0 || bytes > MAX_BYTES) {
      throw new InvalidInputException(
          "a buffer of " + bytes + " bytes is not between 0 and the limit of " + MAX_BYTES);
    }
    this.size = (int) bytes;
    this.words = new int[(size + 3) / 4];
  }

  public static Buffer of(byte[] bytes) {
    Buffer buffer = new Buffer(bytes.length);
    buffer.write(0, ByteBuffer.wrap(bytes));
    return buffer;
  }

  /** The size in bytes. */
  public int size() {
    return size;
  }

  /** The storage itself. */
  public int[] words() {
    return words;
  }

  public Descriptor.BufferRange whole() {
    return new Descriptor.BufferRange(this, 0, size);
  }

  /** The unsigned number in {@code bytes} bytes, at most eight. */
  public long get(int offset, int bytes) {
    Objects.checkFromIndexSize(offset, bytes, size);
    long value = 0;
    for (int at = offset + bytes - 1; at >= offset; at--) {
      value = (value << 8) | ((words[at / 4] >>> (8 * (at % 4))) & 0xff);
    }
    return value;
  }

  /** Stores the low {@code bytes} bytes of a value. */
  public void set(int offset, int bytes, long value) {
    Objects.checkFromIndexSize(offset, bytes, size);
    for (int i = 0; i < bytes; i++) {
      int shift = 8 * ((offset + i) % 4);
      int at = (offset + i) / 4;
      words[at] = (words[at] & ~(0xff << shift)) | (((int) (value >>> (8 * i)) & 0xff) << shift);
    }
  }

  /** Copies the remaining bytes of {@code source} in, leaving its position alone. */
  public void write(int offset, ByteBuffer source) {
    ByteBuffer bytes = source.slice().order(ByteOrder.LITTLE_ENDIAN);
    Objects.checkFromIndexSize(offset, bytes.limit(), size);
    int whole = offset % 4 == 0 ? bytes.limit() / 4 : 0;
    bytes.asIntBuffer().get(words, offset / 4, whole);
    for (int i = 4 * whole; i < bytes.limit(); i++) {
      set(offset + i, 1, bytes.get(i));
    }
  }

  public byte[] toBytes() {
    ByteBuffer bytes = ByteBuffer.allocate(4 * words.length).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asIntBuffer().put(words);
    return size % 4 == 0 ? bytes.array() : Arrays.copyOf(bytes.array(), size);
  }
}
