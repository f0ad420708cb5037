package dev.spirvana.benchmarks.compare;

import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * One workload's results, by the contender's name. A contender that could not run it is missing.
 */
record Row(String workload, Map<String, Entry> engines, Map<String, Entry> drivers) {
  /**
   * What one contender did.
   *
   * @param coldFirst the milliseconds to the end of the first frame in a process that did nothing
   *     else
   */
  record Entry(
      String description, Timings timings, double coldFirst, long allocated, Agreement agreement) {
    double median() {
      return timings.median();
    }

    double first() {
      return timings.first();
    }
  }

  /** A contender's figure, or NaN if it has none. */
  double figure(String contender, ToDoubleFunction<Entry> figure) {
    Entry entry = engines.getOrDefault(contender, drivers.get(contender));
    return entry == null ? Double.NaN : figure.applyAsDouble(entry);
  }

  /** The lowest time of any driver over an engine's, so above 1 the engine wins; or NaN. */
  double ratio(String engine, ToDoubleFunction<Entry> time) {
    return drivers.values().stream().mapToDouble(time).min().orElse(Double.NaN)
        / figure(engine, time);
  }

  Stream<Entry> entries() {
    return Stream.concat(engines.values().stream(), drivers.values().stream());
  }
}
