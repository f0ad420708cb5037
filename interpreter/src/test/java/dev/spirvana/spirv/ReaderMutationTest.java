package dev.spirvana.spirv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spirvana.error.InvalidInputException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Run with {@code -Dspirvana.mutations=1000000} for a long search. */
class ReaderMutationTest {
  private static final int MUTATIONS = Integer.getInteger("spirvana.mutations", 10_000);
  private static final String SYNTAX = "0123456789%!\"\\|=;:(){},-.xp \n";

  @Test
  void damagedModulesAreReadOrRefusedInOneLine() {
    Random random = new Random(1);
    List<byte[]> forms = Samples.forms();
    int read = 0;
    for (int i = 0; i < MUTATIONS; i++) {
      byte[] content = forms.get(i % forms.size());
      for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
        content = mutate(content, random);
      }
      read += reads(content) ? 1 : 0;
    }
    assertThat(read).isStrictlyBetween(0, MUTATIONS);
  }

  private static boolean reads(byte[] content) {
    Binary binary;
    try {
      binary = SpirvReader.read(content, "test");
    } catch (InvalidInputException e) {
      assertThat(e.getMessage()).startsWith("test: ").doesNotContain("\n");
      return false;
    }
    assertThat(SpirvReader.isSpirv(content)).isTrue();
    assertThat(Samples.assemble(new Disassembler(binary).text()).instructions())
        .hasSameSizeAs(binary.instructions());
    return true;
  }

  private static byte[] mutate(byte[] original, Random random) {
    byte[] content = original.clone();
    int at = random.nextInt(content.length);
    int from = random.nextInt(content.length);
    int length = Math.min(1 + random.nextInt(12), content.length - Math.max(at, from));
    switch (random.nextInt(6)) {
      case 0 -> content[at] = (byte) random.nextInt();
      case 1 -> content[at] = (byte) (content[at] ^ (1 << random.nextInt(8)));
      case 2 -> content[at] = (byte) SYNTAX.charAt(random.nextInt(SYNTAX.length()));
      case 3 -> System.arraycopy(original, from, content, at, length);
      case 4 -> System.arraycopy(original, at + length, content, at, content.length - at - length);
      default -> content = Arrays.copyOf(content, at + 1);
    }
    return content;
  }
}
