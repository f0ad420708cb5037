package dev.spirvana.cli;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.resource.Image;
import java.util.Arrays;

/** Whole numbers in one argument, such as {@code 3,4} or {@code 640x480}. */
final class Numbers {
  private Numbers() {}

  /** The two numbers of a {@code --size}. */
  static int[] size(String text) {
    int[] size = parse("--size", "WxH", text, 2, 2, 0);
    if (Math.min(size[0], size[1]) < 1 || Math.max(size[0], size[1]) > Image.MAX_EXTENT) {
      throw new InvalidInputException(
          "--size: width and height are from 1 to " + Image.MAX_EXTENT + ", not " + text);
    }
    return size;
  }

  static int[] pixel(String text) {
    return parse("--pixel", "X,Y", text, 2, 2, 0);
  }

  static int[] sample(String text) {
    return parse("--sample", "N[,LAYER]", text, 1, 2, 0);
  }

  static int[] vertex(String text) {
    return parse("--vertex-index", "N[,INSTANCE]", text, 1, 2, 0);
  }

  static int[] invocation(String text) {
    return parse("--invocation", "X[,Y[,Z]]", text, 1, 3, 0);
  }

  static int[] groups(String text) {
    return parse("--groups", "X[,Y[,Z]]", text, 1, 3, 1);
  }

  /** Exactly {@code most} numbers, with {@code rest} for those that are left out. */
  private static int[] parse(
      String option, String form, String text, int least, int most, int rest) {
    String[] parts = text.split("[,xX]", -1);
    int[] numbers = new int[most];
    Arrays.fill(numbers, rest);
    for (int i = 0; i < parts.length; i++) {
      if (parts.length < least || parts.length > most || !parts[i].strip().matches("\\d{1,9}")) {
        throw new InvalidInputException(
            option + " takes " + form + " in whole numbers, not '" + text + "'");
      }
      numbers[i] = Integer.parseInt(parts[i].strip());
    }
    return numbers;
  }
}
