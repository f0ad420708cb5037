package dev.spirvana.conformance.internal.run;

import dev.spirvana.conformance.internal.script.BufferSpec;
import dev.spirvana.conformance.internal.script.DataType;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.Type;
import dev.spirvana.resource.Buffer;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.Optional;
import java.util.stream.IntStream;

/** How far apart two buffers of one type and size are. */
record Distances(DataType type, int elements, Buffer one, Buffer other) {
  private static final int BINS = 256;

  private int numbers() {
    return elements * type.fields().size();
  }

  private Number number(Buffer buffer, int index) {
    return Expectations.number(type.scalarOf(index), type.read(buffer, 0, index));
  }

  /** Where the bits differ, padding included. */
  Optional<String> firstDifference(BufferSpec.Extent extent) {
    int word = Arrays.mismatch(one.words(), other.words());
    if (word < 0) {
      return Optional.empty();
    }
    IntSummaryStatistics different =
        IntStream.range(0, numbers())
            .filter(i -> type.read(one, 0, i) != type.read(other, 0, i))
            .summaryStatistics();
    if (different.getCount() == 0) {
      return Optional.of("in the word at byte " + 4L * word);
    }
    int first = different.getMin();
    int element = first / type.fields().size();
    String pixel =
        extent.height() == 1
            ? ""
            : " (pixel " + element % extent.width() + "," + element / extent.width() + ")";
    return Optional.of(
        "in %d of %d numbers, first at byte %d%s: %s and %s"
            .formatted(
                different.getCount(),
                numbers(),
                type.offsetOf(first),
                pixel,
                number(one, first),
                number(other, first)));
  }

  /** Of the raw numbers, which for eight-bit colours run to 255. */
  double rootMeanSquare() {
    return Math.sqrt(
        IntStream.range(0, numbers())
            .mapToDouble(i -> number(one, i).doubleValue() - number(other, i).doubleValue())
            .map(error -> error * error)
            .average()
            .orElse(0));
  }

  /** The earth mover's distance between the histograms of the worst channel, from 0 to 1. */
  double histogramDistance() {
    int channels = type.fields().size();
    if (!type.fields().stream()
        .allMatch(field -> field.scalar().equals(new Type.Scalar(Type.Kind.UINT, 8)))) {
      throw new InvalidInputException(
          "histograms can be compared only for unsigned eight-bit channels, as in R8G8B8A8_UNORM");
    }
    long[][] surplus = new long[channels][BINS];
    for (int i = 0; i < numbers(); i++) {
      surplus[i % channels][(int) type.read(one, 0, i)]++;
      surplus[i % channels][(int) type.read(other, 0, i)]--;
    }
    long worst = 0;
    for (long[] bins : surplus) {
      long carried = 0;
      long work = 0;
      for (long bin : bins) {
        carried += bin;
        work += Math.abs(carried);
      }
      worst = Math.max(worst, work);
    }
    return (double) worst / Math.max(1, elements) / BINS;
  }
}
