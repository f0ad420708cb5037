package dev.spirvana.internal.values;

import dev.spirvana.error.InvalidInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The way to a part of an assigned value, kept so that a failure can name it. */
record Trail(Assignment assignment, @Nullable Trail parent, Object step) {
  static Trail of(Assignment assignment) {
    return new Trail(assignment, null, "");
  }

  /** One step further, by a member's name or an index. */
  Trail to(Object next) {
    return new Trail(assignment, this, next);
  }

  InvalidInputException fail(String cause) {
    return fail(new InvalidInputException(cause));
  }

  InvalidInputException fail(InvalidInputException cause) {
    List<Object> steps = new ArrayList<>();
    for (Trail trail = this; trail.parent != null; trail = trail.parent) {
      steps.add(0, trail.step);
    }
    return cause.at(
        assignment.origin().place(steps) + ": " + assignment.path() + Steps.format(steps));
  }

  InvalidInputException expected(String wanted, Object given) {
    return fail("expected " + wanted + ", not " + Plain.describe(given));
  }

  /** Makes something whose own failures do not know this place. */
  <T> T within(Supplier<T> maker) {
    try {
      return maker.get();
    } catch (InvalidInputException e) {
      throw fail(e);
    }
  }

  /** An object with no keys but the known ones. */
  Map<?, ?> object(Object value, String wanted, List<String> known) {
    if (!(value instanceof Map<?, ?> map)) {
      throw expected(wanted, value);
    }
    for (Object key : map.keySet()) {
      if (!known.contains((String) key)) {
        throw to(key).fail("there is no such key. " + Suggestion.among(known, (String) key));
      }
    }
    return map;
  }
}
