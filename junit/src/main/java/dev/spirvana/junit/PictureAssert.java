package dev.spirvana.junit;

import dev.spirvana.Picture;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.internal.values.Plain;
import dev.spirvana.junit.internal.Setting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Assertions on a picture. Whole pictures are compared at 8 bits for each channel, and exactly
 * unless {@link #withTolerance} or {@link #allowingPixels} comes first.
 *
 * <p>Golden images lie under {@code src/test/resources/goldens}. They are created or replaced only
 * in a run with {@code -Dspirvana.updateGoldens} or {@code SPIRVANA_UPDATE_GOLDENS=true}.
 */
public final class PictureAssert {
  private static final String UPDATE =
      "If the actual picture is right, run the test with -Dspirvana.updateGoldens (or SPIRVANA_UPDATE_GOLDENS=true).";

  /** The line that uses each golden image which is named after its test. */
  private static final Map<String, Integer> UNNAMED = new ConcurrentHashMap<>();

  private final Picture actual;
  private final int tolerance;
  private final int budget;

  PictureAssert(Picture actual, int tolerance, int budget) {
    if (tolerance < 0 || tolerance > 255) {
      throw new InvalidInputException("a channel's tolerance is from 0 to 255, not " + tolerance);
    } else if (budget < 0) {
      throw new InvalidInputException(
          "the number of pixels that may differ is 0 or more, not " + budget);
    }
    this.actual = actual;
    this.tolerance = tolerance;
    this.budget = budget;
  }

  /** Lets each channel of each pixel be off by so many of its 255 steps. */
  public PictureAssert withTolerance(int steps) {
    return new PictureAssert(actual, steps, budget);
  }

  /** Lets so many pixels be past the tolerance. */
  public PictureAssert allowingPixels(int count) {
    return new PictureAssert(actual, tolerance, count);
  }

  /** Goes on with the red, green, blue and alpha of one pixel. Row 0 is the top. */
  public ValueAssert pixel(int x, int y) {
    return new ValueAssert(
        "pixel(" + x + "," + y + ")", Plain.of(actual.pixel(x, y)), () -> actual.capture(x, y));
  }

  /** Matches the golden image that is named after the test: {@code CLASS/METHOD.png}. */
  public PictureAssert matchesGolden() {
    Caller caller = Caller.find();
    if (!caller.runsOnce()
        || UNNAMED.computeIfAbsent(caller.path(), _ -> caller.line()) != caller.line()) {
      throw new InvalidInputException(
          "only the one golden image of a plain @Test method can go by the test's name. Name this one: matchesGolden(\"name\")");
    }
    return matchesGolden(caller.path());
  }

  /** Matches a golden image by its name, such as {@code water/calm}; {@code .png} is optional. */
  public PictureAssert matchesGolden(String name) {
    Path directory = Path.of(Setting.GOLDENS.text().orElse("src/test/resources/goldens"));
    return matchesGolden(
        directory.resolve(name.toLowerCase(Locale.ROOT).endsWith(".png") ? name : name + ".png"));
  }

  /** Matches the golden image in any PNG file. */
  public PictureAssert matchesGolden(Path file) {
    if (Setting.UPDATE_GOLDENS.isOn(false)) {
      if (!Files.exists(file) || !passes(Picture.read(file))) {
        actual.writePng(file);
      }
      return this;
    }
    if (!Files.exists(file)) {
      throw new Failure("there is no golden image " + file + ":")
          .with("actual", actual)
          .add(UPDATE)
          .toError();
    }
    Optional<Failure> failure = compare(Picture.read(file), "the golden image " + file);
    if (failure.isPresent()) {
      throw failure.get().add(UPDATE).toError();
    }
    return this;
  }

  /** Matches another picture. */
  public PictureAssert matches(Picture expected) {
    Optional<Failure> failure = compare(expected, "the expected one");
    if (failure.isPresent()) {
      throw failure.get().toError();
    }
    return this;
  }

  private boolean passes(Picture expected) {
    return hasSizeOf(expected) && Difference.between(expected, actual, tolerance).count() <= budget;
  }

  private boolean hasSizeOf(Picture other) {
    return actual.width() == other.width() && actual.height() == other.height();
  }

  private Optional<Failure> compare(Picture expected, String what) {
    if (passes(expected)) {
      return Optional.empty();
    }
    Failure failure = new Failure("the picture does not match " + what + ":");
    if (!hasSizeOf(expected)) {
      failure.add("it is " + size(actual) + ", expected " + size(expected));
      return Optional.of(failure.with("expected", expected).with("actual", actual));
    }
    Difference difference = Difference.between(expected, actual, tolerance);
    return Optional.of(
        failure
            .add(
                difference.count()
                    + " of "
                    + actual.width() * actual.height()
                    + " pixels are off by more than "
                    + tolerance
                    + " in a channel, and "
                    + budget
                    + " may be")
            .add(
                "worst: pixel "
                    + difference.x()
                    + ","
                    + difference.y()
                    + " is "
                    + difference.worstIn(actual)
                    + ", expected "
                    + difference.worstIn(expected))
            .with("expected", expected)
            .with("actual", actual)
            .with("difference", difference.picture())
            .with(actual.capture(difference.x(), difference.y())));
  }

  private static String size(Picture picture) {
    return picture.width() + "x" + picture.height();
  }
}
