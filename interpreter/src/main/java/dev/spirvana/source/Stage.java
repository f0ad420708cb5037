package dev.spirvana.source;

import java.util.Locale;

/** A shader stage. The constants are in the order of SPIR-V's execution models. */
public enum Stage {
  VERTEX,
  TESSELLATION_CONTROL,
  TESSELLATION_EVALUATION,
  GEOMETRY,
  FRAGMENT,
  COMPUTE;

  /** The name in messages and on the command line, such as {@code tessellation-control}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
