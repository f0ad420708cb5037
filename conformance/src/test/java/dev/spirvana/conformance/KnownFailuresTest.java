package dev.spirvana.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spirvana.error.InvalidInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KnownFailuresTest {
  private static final String HOLDS =
      "#!amber\nBUFFER b DATA_TYPE int32 DATA 1 END\nEXPECT b IDX 0 EQ 1";
  private static final String BREAKS = HOLDS.replace("EQ 1", "EQ 2");

  @ParameterizedTest
  @CsvSource({
    "plain.amber, true, PASSED",
    "plain.amber, false, FAILED",
    "listed.amber, true, FAILED",
    "listed.amber, false, SKIPPED",
    "unlisted.amber, false, FAILED",
    "a.expect_fail.amber, true, FAILED",
    "a.expect_fail.amber, false, PASSED"
  })
  void aVerdictFollowsTheNameAndTheList(
      String name, boolean holds, Outcome.Status verdict, @TempDir Path directory)
      throws IOException {
    Path script = Files.writeString(directory.resolve(name), holds ? HOLDS : BREAKS);
    KnownFailures known =
        KnownFailures.load(
            Files.writeString(directory.resolve("list"), "# why\n\nlisted.amber: it is wrong\n"));

    assertThat(
            known
                .judge(script, Outcome.of(script, Scripts.DEVICE, RunOptions.DEFAULTS, run -> {}))
                .status())
        .isEqualTo(verdict);
  }

  @Test
  void anEntryThatNamesNoScriptFailsATest(@TempDir Path directory) throws IOException {
    Files.writeString(directory.resolve("here.amber"), HOLDS);
    KnownFailures known =
        KnownFailures.load(
            Files.writeString(directory.resolve("list"), "gone.amber: it was wrong"));

    List<DynamicTest> tests = AmberTests.in(directory, Scripts.DEVICE, known).toList();

    assertThat(tests)
        .extracting(DynamicTest::getDisplayName)
        .containsExactly("here.amber", "gone.amber");
    assertThatThrownBy(tests.get(1).getExecutable()::execute).hasMessageContaining("is no script");
  }

  @Test
  void anEntryNeedsAReason(@TempDir Path directory) throws IOException {
    Path list = Files.writeString(directory.resolve("list"), "\nbare.amber");

    assertThatThrownBy(() -> KnownFailures.load(list))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("list:2: ");
  }
}
