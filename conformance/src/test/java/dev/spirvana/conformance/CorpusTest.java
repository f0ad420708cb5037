package dev.spirvana.conformance;

import dev.spirvana.EngineKind;
import dev.spirvana.Options;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Runs the Khronos and Amber suites, which are not part of this project: see docs/amber.md. */
@EnabledIfSystemProperty(named = "spirvana.amber.corpus", matches = ".+")
class CorpusTest {
  @TestFactory
  Stream<DynamicTest> passesOnTheInterpreter() {
    return on(EngineKind.INTERPRETER);
  }

  @TestFactory
  Stream<DynamicTest> passesOnTheJit() {
    return on(EngineKind.JIT);
  }

  private static Stream<DynamicTest> on(EngineKind engine) {
    Path corpus = Path.of(System.getProperty("spirvana.amber.corpus", ""));
    return AmberTests.in(
        corpus,
        Options.DEFAULTS.engine(engine).device(),
        KnownFailures.load(Path.of("known-failures.txt")));
  }
}
