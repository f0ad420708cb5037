package dev.spirvana.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spirvana.device.Device;
import dev.spirvana.jit.Jit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExampleScriptsTest {
  @TestFactory
  Stream<DynamicTest> passOnTheInterpreter() {
    return AmberTests.in(Scripts.EXAMPLES, Scripts.DEVICE, KnownFailures.NONE);
  }

  @TestFactory
  Stream<DynamicTest> passOnTheJit() {
    return AmberTests.in(Scripts.EXAMPLES, new Device(Jit.eager(), 2), KnownFailures.NONE);
  }

  @TestFactory
  Stream<DynamicTest> passOnTheDefaultEngine() {
    return AmberTests.in(Scripts.EXAMPLES);
  }

  @ParameterizedTest
  @ValueSource(strings = {"layouts.amber", "compute.vkscript"})
  void passAsWindowsSavesThem(String name, @TempDir Path directory) throws IOException {
    String text = Files.readString(Scripts.EXAMPLES.resolve(name));
    Path saved =
        Files.writeString(
            directory.resolve(name.toUpperCase(Locale.ROOT)),
            "\uFEFF" + text.replace("\n", " \r\n") + "# café");

    assertThat(ScriptFiles.under(directory)).containsExactly(saved);
    assertThat(Outcome.of(saved, Scripts.DEVICE, RunOptions.DEFAULTS, run -> {}))
        .isEqualTo(new Outcome(Outcome.Status.PASSED, ""));
  }
}
