package dev.spirvana.junit;

import dev.spirvana.Capture;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.internal.io.JsonWriter;
import dev.spirvana.internal.values.Plain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Assertions on a scalar, vector, matrix, array, struct or image. An expected value is a number, a
 * boolean, an array or list (nested, or flat in the same order), a record, or a map that holds the
 * members to compare.
 */
public final class ValueAssert {
  private static final int MOST_LINES = 10;
  private static final int LONGEST_VALUE = 200;

  private record Leaf(String name, Object value) {}

  private final String name;
  private final Object actual;
  private final Supplier<Optional<Capture>> capture;

  ValueAssert(String name, Object actual, Supplier<Optional<Capture>> capture) {
    this.name = name;
    this.actual = Plain.contents(actual);
    this.capture = capture;
  }

  /** The same value, or the same components if there are several arguments. 0.0 equals -0.0. */
  public ValueAssert isEqualTo(Object expected, Object... more) {
    return compare(Plain.ofArguments(expected, more), Tolerance.EXACT, "is not as expected");
  }

  /** Every number is within a tolerance of the expected one. */
  public ValueAssert isCloseTo(Object expected, Tolerance tolerance) {
    return compare(
        Plain.of(expected), tolerance, "is not within " + tolerance + " of what is expected");
  }

  /** Every number is from {@code low} to {@code high}, both included. */
  public ValueAssert isBetween(double low, double high) {
    return all(
        number ->
            number instanceof Float single
                ? single >= (float) low && single <= (float) high
                : number.doubleValue() >= low && number.doubleValue() <= high,
        "is not between " + low + " and " + high);
  }

  /** No number is a NaN or an infinity. */
  public ValueAssert isFinite() {
    return all(number -> Double.isFinite(number.doubleValue()), "is not finite");
  }

  private ValueAssert all(Predicate<Number> holds, String failure) {
    return require(
        failure,
        leaves(name, actual)
            .filter(leaf -> !holds.test(number(leaf)))
            .map(leaf -> leaf.name() + " = " + leaf.value())
            .toList());
  }

  private ValueAssert compare(Object expected, Tolerance tolerance, String failure) {
    List<String> misses = new ArrayList<>();
    compare(name, actual, expected, tolerance, misses);
    return require(failure, misses);
  }

  private static void compare(
      String name, Object actual, Object expected, Tolerance tolerance, List<String> misses) {
    if (expected instanceof Map<?, ?> wanted && actual instanceof Map<?, ?> members) {
      wanted.forEach((key, value) -> {
        Object member = members.get(key);
        if (member == null) {
          misses.add(name + " has no member '" + key + "', only " + members.keySet());
        } else {
          compare(name + "." + key, member, value, tolerance, misses);
        }
      });
    } else if (expected instanceof List<?> wanted
        && actual instanceof List<?> elements
        && wanted.size() == elements.size()) {
      for (int i = 0; i < wanted.size(); i++) {
        compare(name + "[" + i + "]", elements.get(i), wanted.get(i), tolerance, misses);
      }
    } else {
      List<Leaf> got = leaves(name, actual).toList();
      List<?> wanted = Plain.flatten(expected);
      if (got.size() != wanted.size()) {
        misses.add(name + " holds " + got.size() + " numbers, expected " + wanted.size());
        return;
      }
      for (int i = 0; i < got.size(); i++) {
        Leaf leaf = got.get(i);
        Object value = wanted.get(i);
        tolerance
            .miss(number(leaf), number(new Leaf("what is expected of " + leaf.name(), value)))
            .ifPresent(miss ->
                misses.add(
                    leaf.name()
                        + " = "
                        + leaf.value()
                        + ", "
                        + (value instanceof Boolean ? "expected " + value : miss)));
      }
    }
  }

  private static Stream<Leaf> leaves(String name, Object value) {
    if (value instanceof List<?> list) {
      return IntStream.range(0, list.size())
          .boxed()
          .flatMap(i -> leaves(name + "[" + i + "]", list.get(i)));
    } else if (value instanceof Map<?, ?> members) {
      return members.entrySet().stream()
          .flatMap(member -> leaves(name + "." + member.getKey(), member.getValue()));
    }
    return Stream.of(new Leaf(name, value));
  }

  private static Number number(Leaf leaf) {
    if (leaf.value() instanceof Number number) {
      return number;
    } else if (leaf.value() instanceof Boolean truth) {
      return truth ? 1 : 0;
    }
    throw new InvalidInputException(
        leaf.name() + " is no number, but " + Plain.describe(leaf.value()));
  }

  private ValueAssert require(String failure, List<String> misses) {
    if (misses.isEmpty()) {
      return this;
    }
    Failure report = new Failure(name + " " + failure + ":");
    misses.stream().limit(MOST_LINES).forEach(report::add);
    if (misses.size() > MOST_LINES) {
      report.add("and " + (misses.size() - MOST_LINES) + " more");
    }
    String whole = JsonWriter.oneLine(actual);
    if (!(actual instanceof Number || actual instanceof Boolean)
        && whole.length() <= LONGEST_VALUE) {
      report.add("all of it: " + whole);
    }
    throw report.with(capture.get()).toError();
  }
}
