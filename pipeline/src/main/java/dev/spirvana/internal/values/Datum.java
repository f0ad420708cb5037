package dev.spirvana.internal.values;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.Type;
import dev.spirvana.resource.Descriptor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value that fits its type, though parts of it may be unset. Immutable; null stands for unset.
 */
sealed interface Datum {
  /** The longest that a runtime array gets by setting one element. */
  int MAX_GROWTH = 1 << 20;

  /** A whole value's words, in the order of {@link Type}; for a pointer, the two of an address. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Words(int[] words) implements Datum {}

  /** A composite, child by child. Children past the end are unset. */
  record Parts(List<@Nullable Datum> parts) implements Datum {}

  /**
   * A resource.
   *
   * @param owned whether it was made from data, so that a job which may write it takes a copy
   */
  record Bound(Descriptor descriptor, boolean owned) implements Datum {}

  /** The address of a buffer that holds the target. */
  record Pointer(Datum target) implements Datum {}

  /** The number of children that a datum holds. */
  static int count(Type type, @Nullable Datum datum) {
    if (datum instanceof Words whole) {
      return Steps.isRuntimeArray(type)
          ? whole.words.length / Math.max(1, type.child(0).words())
          : type.length();
    }
    return datum instanceof Parts composite ? composite.parts.size() : 0;
  }

  static @Nullable Datum child(Type type, @Nullable Datum datum, int index) {
    if (index >= count(type, datum)) {
      return null;
    } else if (datum instanceof Words whole) {
      int from = type.wordOffset(index);
      return new Words(Arrays.copyOfRange(whole.words, from, from + type.child(index).words()));
    }
    return datum instanceof Parts composite ? composite.parts.get(index) : null;
  }

  /** A copy of {@code whole} in which the part at {@code path} is another. */
  static @Nullable Datum replace(
      Type type, @Nullable Datum whole, List<Integer> path, @Nullable Datum part) {
    if (path.isEmpty()) {
      return part;
    } else if (whole instanceof Bound) {
      throw new InvalidInputException(
          "its block is bound to a whole buffer, so its members cannot be set one by one");
    }
    int index = path.get(0);
    List<@Nullable Datum> parts = new ArrayList<>();
    for (int i = 0; i < Math.max(count(type, whole), index + 1); i++) {
      parts.add(child(type, whole, i));
    }
    parts.set(
        index, replace(type.child(index), parts.get(index), path.subList(1, path.size()), part));
    return new Parts(parts);
  }
}
