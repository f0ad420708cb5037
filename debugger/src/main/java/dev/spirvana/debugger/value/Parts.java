package dev.spirvana.debugger.value;

import dev.spirvana.model.Type;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/** A composite whose parts come from different places. */
public record Parts(@Override Type type, @Override int length, IntFunction<Value> parts) implements Value {
  @Override
  public Value child(int index) {
    return parts.apply(index);
  }

  /** A value like {@code whole}, but for the part that a path of indexes leads to. */
  public static Value replace(Value whole, List<Integer> path, Value part) {
    if (path.isEmpty()) {
      return part;
    }
    int index = path.get(0);
    if (index < 0 || index >= whole.length()) {
      return whole;
    }
    Value[] children = new Value[whole.length()];
    Arrays.setAll(children, whole::child);
    children[index] = replace(children[index], path.subList(1, path.size()), part);
    return new Parts(whole.type(), children.length, i -> children[i]);
  }
}
