package dev.spirvana.junit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/**
 * Compiles the Java of docs/testing.md as one class, and runs it on the example project's files.
 */
@Isolated("sets system properties")
class GuideTest {
  private static final Path EXAMPLE = Path.of("../examples/unit-tests/src");

  @TempDir Path work;

  @Test
  void examplesPassAndWriteCoverage() throws Exception {
    List<String> blocks =
        Pattern.compile("```java(.*?)```", Pattern.DOTALL)
            .matcher(Files.readString(Path.of("../docs/testing.md")))
            .results()
            .map(block -> block.group(1))
            .toList();
    String tests = String.join("", blocks.subList(1, blocks.size()));
    compile("package example;" + blocks.get(0) + "class ShadersTest {" + tests + "}");

    TestExecutionSummary summary = run();

    assertThat(summary.getFailures())
        .extracting(TestExecutionSummary.Failure::getException)
        .isEmpty();
    assertThat(summary.getTestsSucceededCount())
        .isEqualTo(Pattern.compile("@Test").matcher(tests).results().count());
    assertThat(work.resolve("lcov.info")).content().contains("end_of_record");
  }

  private void compile(String source) throws IOException {
    Path file = Files.writeString(work.resolve("ShadersTest.java"), source);
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, errors, errors, "-proc:none", "-d", work.toString(), file.toString());
    assertThat(status).as(errors.toString(StandardCharsets.UTF_8)).isZero();
  }

  private TestExecutionSummary run() throws IOException, ClassNotFoundException {
    URL[] path = {work.toUri().toURL(), EXAMPLE.resolve("main/resources").toUri().toURL()};
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    System.setProperty("spirvana.goldens", EXAMPLE.resolve("test/resources/goldens").toString());
    System.setProperty("spirvana.reports", work.toString());
    try (URLClassLoader loader = new URLClassLoader(path, before)) {
      Thread.currentThread().setContextClassLoader(loader);
      SummaryGeneratingListener listener = new SummaryGeneratingListener();
      LauncherFactory.create()
          .execute(
              LauncherDiscoveryRequestBuilder.request()
                  .selectors(
                      DiscoverySelectors.selectClass(loader.loadClass("example.ShadersTest")))
                  .build(),
              listener);
      return listener.getSummary();
    } finally {
      Thread.currentThread().setContextClassLoader(before);
      System.clearProperty("spirvana.goldens");
      System.clearProperty("spirvana.reports");
    }
  }
}
