package dev.spirvana.junit.internal;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.internal.io.WholeFiles;
import dev.spirvana.source.CompileOptions;
import dev.spirvana.source.FunctionSignature;
import dev.spirvana.source.IncludeResolver;
import dev.spirvana.source.Source;
import dev.spirvana.source.SourceCompiler;
import java.io.File;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestPlan;

/** Writes the coverage of a test run's shaders when the run ends. */
public final class CoverageReport implements TestExecutionListener {
  /** Where builds copy class path resources from. */
  private static final List<String> SOURCE_ROOTS =
      List.of("src/test/resources", "src/main/resources", "assets", "../assets");

  @Override
  public void testPlanExecutionFinished(TestPlan plan) {
    for (String name : Checks.COVERAGE.files()) {
      locate(name).ifPresent(path -> Checks.COVERAGE.addFunctions(name, functionStarts(path)));
    }
    String lcov = Checks.COVERAGE.toLcov(CoverageReport::locate);
    if (!lcov.isEmpty()) {
      Path file =
          Setting.COVERAGE
              .text()
              .map(name ->
                  Path.of(name.replace("{pid}", Long.toString(ProcessHandle.current().pid()))))
              .orElseGet(() -> Setting.reports().resolve("lcov.info"));
      WholeFiles.write(file, lcov.getBytes(StandardCharsets.UTF_8));
    }
  }

  private static List<Integer> functionStarts(String path) {
    try {
      Source source = WholeFiles.readText(Path.of(path));
      return SourceCompiler.installed()
          .functions(source, CompileOptions.DEFAULTS.withIncludes(IncludeResolver.files()))
          .stream()
          .filter(function -> function.file().equals(path))
          .map(FunctionSignature::line)
          .toList();
    } catch (InvalidInputException e) {
      return List.of(); // It only makes sense with its includer's macros or options.
    }
  }

  /** The file that a user edits, in preference to the build's copy; none for a string or a jar. */
  private static Optional<String> locate(String name) {
    return Stream.concat(
            Stream.of(new File(name)), SOURCE_ROOTS.stream().map(root -> new File(root, name)))
        .filter(File::isFile)
        .findFirst()
        .or(() -> onClassPath(name))
        .map(file -> file.toPath().toAbsolutePath().normalize().toString());
  }

  private static Optional<File> onClassPath(String name) {
    URL url =
        Objects.requireNonNullElse(
                Thread.currentThread().getContextClassLoader(),
                CoverageReport.class.getClassLoader())
            .getResource(name);
    try {
      return url != null && url.getProtocol().equals("file")
          ? Optional.of(new File(url.toURI()))
          : Optional.empty();
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }
}
