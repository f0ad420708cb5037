package dev.spirvana.junit;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Optional;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestTemplate;
import org.junit.platform.commons.annotation.Testable;
import org.junit.platform.commons.support.AnnotationSupport;

/**
 * The test that makes an assertion. It is found on the stack, so that assertions need no extension
 * and no state that parallel tests would share.
 *
 * @param line of the test method
 * @param runsOnce whether it is a test that runs once, and so can name a golden image
 */
record Caller(String className, String method, int line, boolean runsOnce) {
  static Caller find() {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(frames -> frames.flatMap(frame -> test(frame).stream()).findFirst())
        .orElse(new Caller("tests", "assertion", 0, false));
  }

  private static Optional<Caller> test(StackWalker.StackFrame frame) {
    return Arrays.stream(frame.getDeclaringClass().getDeclaredMethods())
        .filter(method -> method.getName().equals(frame.getMethodName()))
        .filter(method -> AnnotationSupport.isAnnotated(method, Testable.class))
        .findFirst()
        .map(method ->
            new Caller(
                frame.getClassName(), method.getName(), frame.getLineNumber(), runsOnce(method)));
  }

  private static boolean runsOnce(Method test) {
    return !AnnotationSupport.isAnnotated(test, TestTemplate.class)
        && !AnnotationSupport.isAnnotated(test, TestFactory.class);
  }

  /** A relative path without an extension. Kotlin allows nearly anything in a method's name. */
  String path() {
    return (className + "/" + method).replaceAll("[^\\p{L}\\p{N}_./-]", "-");
  }
}
