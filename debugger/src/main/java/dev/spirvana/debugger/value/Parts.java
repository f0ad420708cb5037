package dev.spirvana.debugger.value;

import dev.spirvana.model.Type;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/** A composite whose parts come from different places. */
public record Parts(Type type, int length, IntFunction<LiveValue> parts) implements LiveValue {
  @Override
  public LiveValue child(int index) {
    return parts.apply(index);
  }

  /** A value like {@code whole}, but for the part that a path of indexes leads to. */
  public static LiveValue replace(LiveValue whole, List<Integer> path, LiveValue part) {
    if (path.isEmpty()) {
      return part;
    }
    int index = path.get(0);
    if (index < 0 || index >= whole.length()) {
      return whole;
    }
    LiveValue[] children = new LiveValue[whole.length()];
    Arrays.setAll(children, whole::child);
    children[index] = replace(children[index], path.subList(1, path.size()), part);
    return new Parts(whole.type(), children.length, i -> children[i]);
  }
}
