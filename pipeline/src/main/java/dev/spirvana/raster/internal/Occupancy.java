package dev.spirvana.raster.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** The pixels of a tile that a batch holds. Two fragments of one pixel never share a batch. */
final class Occupancy {
  /** The most pixels of one call: a long's bits, less those before the first in its byte. */
  static final int REACH = Long.SIZE - Byte.SIZE + 1;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int ROW_BYTES = Tiling.WIDTH / Byte.SIZE + Long.BYTES;

  private final byte[] bits = new byte[ROW_BYTES * Tiling.MAX_HEIGHT];

  /** Where each call has set bits. */
  private final int[] used = new int[FragmentLanes.MOST];

  private int count;

  /** So many pixels, as {@link #add} takes them. */
  static long run(int length) {
    return (1L << length) - 1;
  }

  private static int place(int x, int y) {
    return (y & (Tiling.MAX_HEIGHT - 1)) * ROW_BYTES + ((x & (Tiling.WIDTH - 1)) >> 3);
  }

  /** A bit for each pixel from {@code x} on that it holds. */
  private long from(int x, int y) {
    return (long) LONGS.get(bits, place(x, y)) >>> (x & 7);
  }

  /** How many pixels from {@code x} on it does not hold, up to {@link #REACH}. */
  int free(int x, int y) {
    return Long.numberOfTrailingZeros(from(x, y) | (1L << REACH));
  }

  /** Each call stands for a lane at least. */
  void add(int x, int y, long pixels) {
    int at = place(x, y);
    LONGS.set(bits, at, (long) LONGS.get(bits, at) | (pixels << (x & 7)));
    used[count++] = at;
  }

  /** Whether it holds any of some pixels of the two rows from {@code y} on. */
  boolean holdsAny(int x, int y, long upper, long lower) {
    return ((from(x, y) & upper) | (from(x, y + 1) & lower)) != 0;
  }

  void addRows(int x, int y, long upper, long lower) {
    add(x, y, upper);
    add(x, y + 1, lower);
  }

  void clear() {
    for (int i = 0; i < count; i++) {
      LONGS.set(bits, used[i], 0L);
    }
    count = 0;
  }
}
