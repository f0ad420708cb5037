package dev.spirvana.conformance;

/**
 * The wall times of a script's {@code RUN TIMED_EXECUTION} commands.
 *
 * @param firstMillis from SPIR-V to the end of the first run, without making resources
 * @param medianMillis the median of the later half of the runs
 * @param tier what ran the last run's compute shader, or the last stage of its draw
 */
public record Timing(int runs, double firstMillis, double medianMillis, String tier) {}
