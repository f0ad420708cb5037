package dev.spirvana.spirv;

import dev.spirvana.error.InvalidInputException;

/** A constant that the specification gives a number. */
interface Enumerant {
  /** The number that stands for this constant in a module. */
  int code();

  /** Finds a constant among {@code values}, which are in order of their codes. */
  static <E extends Enumerant> E find(E[] values, int code, String what) {
    int low = 0;
    int high = values.length - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      int found = values[middle].code();
      if (found == code) {
        return values[middle];
      } else if (found < code) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    throw new InvalidInputException("unknown " + what + " " + Integer.toUnsignedString(code));
  }
}
