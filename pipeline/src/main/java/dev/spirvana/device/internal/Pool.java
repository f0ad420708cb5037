package dev.spirvana.device.internal;

import java.lang.ref.SoftReference;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.Supplier;

/**
 * Working memory that jobs reuse, so that a steady frame allocates none. The collector may take
 * what is idle.
 */
public final class Pool<T> {
  private final Supplier<T> factory;
  private SoftReference<Deque<T>> idle = new SoftReference<>(new ArrayDeque<>());

  public Pool(Supplier<T> factory) {
    this.factory = factory;
  }

  public synchronized T take() {
    Deque<T> items = idle.get();
    return items == null || items.isEmpty() ? factory.get() : items.pop();
  }

  /** Takes back an item that is fit for use. One whose work failed is simply not given back. */
  public synchronized void give(T item) {
    Deque<T> items = idle.get();
    if (items == null) {
      items = new ArrayDeque<>();
      idle = new SoftReference<>(items);
    }
    items.push(item);
  }

  /** The array, or a copy with room for {@code length} words. */
  public static int[] grow(int[] array, int length) {
    return length <= array.length
        ? array
        : Arrays.copyOf(array, Math.max(length, array.length + array.length / 2));
  }
}
