package dev.spirvana.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spirvana.error.SpirvanaException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Damaged scripts end in success or in a documented exception. */
class MutatedScriptsTest {
  private static final int MUTANTS = Integer.getInteger("spirvana.mutants", 2000);

  /**
   * Compiling the shaders is slow, so only one in so many of the mutants that parse is also run.
   */
  private static final int RUN_ONE_IN = 12;

  private static final Pattern WORD = Pattern.compile("\\S+");
  private static final List<String> SMALL =
      List.of(
          "",
          "0",
          "1",
          "3",
          "17",
          "-1",
          "0.5",
          "nan",
          "inf",
          "%",
          "\"",
          "\\",
          "\\\n",
          "\n",
          "#",
          "END",
          "[",
          "]",
          "\0",
          "é",
          "float[]",
          "R8G8B8_SRGB",
          "D24_UNORM_S8_UINT",
          "R64G64_SFLOAT");
  private static final List<String> LARGE =
      List.of(
          "65536",
          "2147483647",
          "4294967296",
          "1e999",
          "0xffffffffffffffffff",
          "mat4x4<double>[999999999]");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "layouts.amber",
        "descriptors.amber",
        "drawing.amber",
        "sampling.amber",
        "compute.vkscript",
        "drawing.vkscript"
      })
  @Timeout(600)
  void endWithoutAnInternalError(String name) throws IOException {
    Path file = Scripts.EXAMPLES.resolve(name);
    String original = Files.readString(file);
    Random random = new Random(name.hashCode());
    int refused = 0;
    for (int i = 0; i < MUTANTS; i++) {
      String text = original;
      for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
        text = mutate(text, random);
      }
      try {
        AmberScript script = AmberScript.parse(text, file);
        // A large count is valid, and may rightly take long.
        if (i % RUN_ONE_IN == 0
            && LARGE.stream().noneMatch(text::contains)
            && !text.matches("(?s).*(RUN|REPEAT|compute|draw)[^\n]*\\d{3}.*")) {
          script.run(Scripts.DEVICE);
        }
      } catch (SpirvanaException | UnmetExpectationException e) {
        assertThat(e).hasMessageStartingWith(file + ":");
        refused++;
      } catch (RuntimeException e) {
        throw new AssertionError("mutant " + i + ":\n" + text, e);
      }
    }
    assertThat(refused).isBetween(1, MUTANTS - 1);
  }

  private static String mutate(String text, Random random) {
    List<MatchResult> words = WORD.matcher(text).results().toList();
    if (words.isEmpty()) {
      return text;
    }
    MatchResult word = pick(words, random);
    String before = text.substring(0, word.start());
    String after = text.substring(word.end());
    return switch (random.nextInt(8)) {
      case 0 -> text.substring(0, random.nextInt(word.end()));
      case 1 -> before + pick(LARGE, random) + after;
      case 2, 3 -> before + pick(words, random).group() + after;
      case 4 -> before + word.group() + " " + pick(words, random).group() + after;
      case 5 ->
          before.substring(0, before.lastIndexOf('\n') + 1)
              + after.substring(after.indexOf('\n') + 1);
      default -> before + pick(SMALL, random) + after;
    };
  }

  private static <T> T pick(List<T> items, Random random) {
    return items.get(random.nextInt(items.size()));
  }
}
