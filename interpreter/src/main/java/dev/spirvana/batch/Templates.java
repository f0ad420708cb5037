package dev.spirvana.batch;

import dev.spirvana.ir.Operation;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Gives each operation its own copy of a class that loops over lanes. In the copy the operation is
 * a constant, so the JVM inlines, and where it can vectorises, the operation's one definition.
 */
final class Templates {
  private static final Map<Operation, Object> COPIES = new ConcurrentHashMap<>();

  private static final Map<Class<?>, byte[]> BYTECODE = new ConcurrentHashMap<>();

  private Templates() {}

  /** The copy of the class that is named like {@code kind}, with {@code Template} at the end. */
  static <T> T copy(Class<T> kind, Operation op) {
    return kind.cast(COPIES.computeIfAbsent(op, _ -> define(kind, op)));
  }

  private static byte[] read(Class<?> kind) {
    try (InputStream template = kind.getResourceAsStream(kind.getSimpleName() + "Template.class")) {
      return Objects.requireNonNull(template).readAllBytes();
    } catch (IOException e) {
      throw new LinkageError("cannot read the template of " + kind, e);
    }
  }

  private static Object define(Class<?> kind, Operation op) {
    byte[] bytecode = BYTECODE.computeIfAbsent(kind, Templates::read);
    try {
      return MethodHandles.lookup()
          .defineHiddenClassWithClassData(bytecode, op, true)
          .lookupClass()
          .getDeclaredConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot define the loop for " + op, e);
    }
  }

  /** The operation of the copy that {@code own} belongs to. */
  static <T extends Operation> T operation(MethodHandles.Lookup own, Class<T> kind) {
    try {
      return MethodHandles.classData(own, "_", kind);
    } catch (IllegalAccessException e) {
      throw new LinkageError("a template was used without an operation", e);
    }
  }
}
