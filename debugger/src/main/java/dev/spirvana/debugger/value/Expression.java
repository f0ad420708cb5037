package dev.spirvana.debugger.value;

import dev.spirvana.error.InvalidInputException;
import java.util.Optional;

/**
 * An expression in GLSL's syntax: variables, {@code %id}s, members, swizzles, indexes ({@code
 * image[x, y]} for a texel), arithmetic, comparisons, {@code ! && ||}, vector constructors, and
 * {@code isnan isinf abs length}.
 */
@FunctionalInterface
public interface Expression {
  /** Says what the names in an expression stand for. */
  @FunctionalInterface
  interface Names {
    Optional<LiveValue> find(String name);
  }

  /** Reads an expression, or throws {@link InvalidInputException}. */
  static Expression parse(String text) {
    return new ExpressionParser(text).whole();
  }

  /** Its value, or an {@link InvalidInputException} if a name is unknown or a type wrong. */
  LiveValue evaluate(Names names);

  /** Whether its value is true or a number other than zero. */
  default boolean holds(Names names) {
    return Operators.truth(evaluate(names));
  }
}
