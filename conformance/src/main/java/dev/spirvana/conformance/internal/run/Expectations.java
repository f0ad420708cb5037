package dev.spirvana.conformance.internal.run;

import dev.spirvana.batch.Formula;
import dev.spirvana.conformance.internal.script.BufferSpec;
import dev.spirvana.conformance.internal.script.Command;
import dev.spirvana.conformance.internal.script.Comparison;
import dev.spirvana.conformance.internal.script.DataType;
import dev.spirvana.conformance.internal.script.Tolerance;
import dev.spirvana.conformance.internal.script.Values;
import dev.spirvana.ir.Wide;
import dev.spirvana.model.Type;
import dev.spirvana.resource.Buffer;
import dev.spirvana.resource.Channel;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.Image;
import dev.spirvana.resource.TexelCodec;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;

/** Checks what a script expects. Each check says what is wrong, or gives nothing. */
final class Expectations {
  private final Memory memory;
  private final Map<Format, Formula> decoders = new EnumMap<>(Format.class);

  Expectations(Memory memory) {
    this.memory = memory;
  }

  static Number number(Type.Scalar type, long bits) {
    return (Number) type.decode(bits);
  }

  Optional<String> check(Command.ExpectValues expected) {
    Buffer buffer = memory.of(expected.buffer()).buffer(false);
    Values values = expected.values();
    DataType type = values.type();
    if (!values.fits(buffer, expected.offset(), values.count() - 1)) {
      return Optional.of(
          "the expected numbers reach past the %d bytes of '%s'"
              .formatted(buffer.size(), expected.buffer().name()));
    }
    String first = null;
    int wrong = 0;
    for (int i = 0; i < values.count(); i++) {
      Number actual = number(type.scalarOf(i), type.read(buffer, expected.offset(), i));
      Number wanted = number(Command.ExpectValues.widen(type.scalarOf(i)), values.get(i));
      Tolerance tolerance =
          Tolerance.of(expected.tolerances(), i % type.fields().size() % 4, Tolerance.NUMBERS);
      if (!expected.comparison().holds(order(expected, actual, wanted, tolerance))
          && wrong++ == 0) {
        first =
            "byte %d of '%s' holds %s, but %s %s%s was expected"
                .formatted(
                    expected.offset() + type.offsetOf(i),
                    expected.buffer().name(),
                    actual,
                    expected.comparison().symbol(),
                    wanted,
                    expected.tolerances().isEmpty() ? "" : " within " + tolerance);
      }
    }
    return first == null
        ? Optional.empty()
        : Optional.of("%s (%d of %d numbers are wrong)".formatted(first, wrong, values.count()));
  }

  /** The sign of a difference, where a test for equality takes near enough as equal. */
  private static double order(
      Command.ExpectValues expected, Number actual, Number wanted, Tolerance tolerance) {
    boolean real = actual instanceof Float || actual instanceof Double;
    if (!real && expected.tolerances().isEmpty()) {
      return new BigInteger(actual.toString()).compareTo(new BigInteger(wanted.toString()));
    } else if (expected.comparison() == Comparison.EQ || expected.comparison() == Comparison.NE) {
      return tolerance.allows(actual.doubleValue(), wanted.doubleValue()) ? 0 : 1;
    }
    return actual.doubleValue() == wanted.doubleValue()
        ? 0
        : actual.doubleValue() - wanted.doubleValue();
  }

  Optional<String> check(Command.ExpectPixels expected) {
    Image image = memory.of(expected.buffer()).image(false);
    if ((expected.x() | expected.y() | expected.width() | expected.height()) < 0
        || expected.width() > image.width(0) - expected.x()
        || expected.height() > image.height(0) - expected.y()) {
      return Optional.of(
          "the expected pixels lie outside the %s of '%s'"
              .formatted(expected.buffer().extent(), expected.buffer().name()));
    }
    int[] components =
        image.format().channels().stream()
            .mapToInt(Channel::component)
            .filter(c -> c < expected.color().size())
            .sorted()
            .toArray();
    String first = null;
    int wrong = 0;
    for (int y = expected.y(); y < expected.y() + expected.height(); y++) {
      double[] row = row(image, expected.x(), y, expected.width());
      for (int x = 0; x < expected.width(); x++) {
        if (!matches(expected, components, row, 4 * x) && wrong++ == 0) {
          int at = 4 * x;
          first =
              "pixel %d,%d of '%s' is %s, but %s was expected"
                  .formatted(
                      expected.x() + x,
                      y,
                      expected.buffer().name(),
                      color(components, c -> row[at + c]),
                      color(components, expected.color()::get));
        }
      }
    }
    return first == null
        ? Optional.empty()
        : Optional.of(
            "%s (%d of %d pixels are wrong)"
                .formatted(first, wrong, expected.width() * expected.height()));
  }

  private static boolean matches(
      Command.ExpectPixels expected, int[] components, double[] row, int at) {
    for (int component : components) {
      if (!Tolerance.of(expected.tolerances(), component, Tolerance.PIXELS)
          .allows(row[at + component], expected.color().get(component))) {
        return false;
      }
    }
    return true;
  }

  /** On the scale from 0 to 255. */
  private static String color(int[] components, IntToDoubleFunction value) {
    return Arrays.stream(components)
        .mapToObj(
            c -> String.format(Locale.ROOT, "%.1f", 255 * value.applyAsDouble(c)).replace(".0", ""))
        .collect(Collectors.joining(" "));
  }

  /** Four components for each pixel, as a shader reads them. */
  private double[] row(Image image, int x, int y, int width) {
    Format format = image.format();
    int planes = format.words();
    int[] packed = new int[width * planes];
    int start = image.index(x, y, 0, 0, 0, 0);
    Arrays.setAll(
        packed, i -> image.words()[start + i / planes + i % planes * image.planeStride()]);
    int[] words =
        decoders
            .computeIfAbsent(
                format, key -> new Formula(planes, texel -> TexelCodec.decode(format, texel)))
            .apply(packed);
    boolean wide = format.valueWords() > 4;
    Type.Kind kind =
        !format.isInteger()
            ? Type.Kind.FLOAT
            : format.encoding().isSigned() ? Type.Kind.SINT : Type.Kind.UINT;
    Type.Scalar type = new Type.Scalar(kind, wide ? 64 : 32);
    double[] components = new double[4 * width];
    Arrays.setAll(
        components,
        i ->
            number(type, wide ? Wide.join(words[2 * i], words[2 * i + 1]) : words[i])
                .doubleValue());
    return components;
  }

  Optional<String> check(Command.ExpectAlike expected) {
    BufferSpec one = expected.buffer();
    BufferSpec other = expected.other();
    String both = "'" + one.name() + "' and '" + other.name() + "'";
    if (!one.type().fields().equals(other.type().fields())
        || one.type().stride() != other.type().stride()
        || one.type().format() != other.type().format()) {
      return Optional.of(both + " cannot be compared: their types differ");
    } else if (one.count() != other.count()) {
      return Optional.of(
          "%s cannot be compared: they have %s and %s elements"
              .formatted(both, one.extent(), other.extent()));
    }
    Distances distances =
        new Distances(
            one.type(), one.count(), memory.of(one).buffer(false), memory.of(other).buffer(false));
    if (expected.measure() == Command.ExpectAlike.Measure.EQ_BUFFER) {
      return distances
          .firstDifference(one.extent())
          .map(difference -> both + " differ " + difference);
    }
    boolean rms = expected.measure() == Command.ExpectAlike.Measure.RMSE_BUFFER;
    double distance = rms ? distances.rootMeanSquare() : distances.histogramDistance();
    return distance <= expected.tolerance()
        ? Optional.empty()
        : Optional.of(
            "the %s of %s is %s, which is past the tolerance of %s"
                .formatted(
                    rms ? "root mean square error" : "histogram distance",
                    both,
                    (float) distance,
                    (float) expected.tolerance()));
  }
}
