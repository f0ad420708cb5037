package dev.spirvana.resource;

import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Real;

/** The comparisons of depth tests, stencil tests and shadow samplers, in Vulkan's order. */
public enum CompareOp {
  NEVER,
  LESS,
  EQUAL,
  LESS_OR_EQUAL,
  GREATER,
  NOT_EQUAL,
  GREATER_OR_EQUAL,
  ALWAYS;

  public Bool test(Real reference, Real stored) {
    return switch (this) {
      case NEVER, ALWAYS -> reference.builder().bool(this == ALWAYS);
      case LESS -> reference.lessThan(stored);
      case EQUAL -> reference.equalTo(stored);
      case LESS_OR_EQUAL -> reference.atMost(stored);
      case GREATER -> stored.lessThan(reference);
      case NOT_EQUAL -> reference.equalTo(stored).not();
      case GREATER_OR_EQUAL -> stored.atMost(reference);
    };
  }
}
