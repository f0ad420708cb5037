package dev.spirvana.semantics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spirvana.model.Limits;
import dev.spirvana.resource.Format;
import dev.spirvana.spirv.Capability;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds docs/features.md against the code. */
class FeaturesPageTest {
  private static final Path PAGE = Path.of("../docs/features.md");
  private static final Pattern CODE = Pattern.compile("`([^`]+)`");
  private static final Pattern CHOICE = Pattern.compile("\\{([^}]*)}");

  private static List<String> listed(String kind) throws IOException {
    return Files.readAllLines(PAGE).stream()
        .filter(line -> line.startsWith("| " + kind + " |"))
        .flatMap(line -> CODE.matcher(line).results())
        .flatMap(code -> expand(code.group(1)))
        .toList();
  }

  private static Stream<String> expand(String names) {
    Matcher choice = CHOICE.matcher(names);
    return choice.find()
        ? Arrays.stream(choice.group(1).split(",", -1))
            .flatMap(each -> expand(CHOICE.matcher(names).replaceFirst(each)))
        : Stream.of(names);
  }

  @Test
  void listsWhatIsSupported() throws IOException {
    assertThat(listed("Capability"))
        .containsExactlyInAnyOrderElementsOf(Support.CAPABILITIES)
        .isSubsetOf(Arrays.stream(Capability.values()).map(Capability::name).toList());
    assertThat(listed("Extension")).containsExactlyInAnyOrderElementsOf(Support.EXTENSIONS);
    assertThat(listed("Format").stream().map(Format::valueOf))
        .containsExactlyInAnyOrder(Format.values());
  }

  @Test
  void statesTheDefaultLimits() throws IOException, ReflectiveOperationException {
    for (RecordComponent limit : Limits.class.getRecordComponents()) {
      long value = ((Number) limit.getAccessor().invoke(Limits.DEFAULT)).longValue();
      assertThat(Files.readString(PAGE))
          .contains(String.format(Locale.ROOT, "| %,d | `%s` |", value, limit.getName()));
    }
  }
}
