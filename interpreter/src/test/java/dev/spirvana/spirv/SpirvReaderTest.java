package dev.spirvana.spirv;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.error.UnsupportedFeatureException;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class SpirvReaderTest {
  @Test
  void everyFormGivesTheSameWords() {
    for (byte[] form : Samples.forms()) {
      assertThat(SpirvReader.isSpirv(form)).isTrue();
      assertThat(SpirvReader.read(form, "test").words()).isEqualTo(Samples.MODULE.words());
    }
  }

  @Test
  void hexMayBeWordsOrBytesWithOrWithoutPrefix() {
    for (String hex :
        List.of(
            Samples.wordList("%08x", " "),
            Samples.byteList("0x%02x", " "),
            Samples.byteList("%02X", "\n"))) {
      assertThat(SpirvReader.readHex(hex, "test").words()).isEqualTo(Samples.MODULE.words());
    }
  }

  @Test
  void shaderSourceIsNeverTakenForSpirv() {
    String main = "void main() {}\n";
    for (String source :
        List.of(
            "",
            "#version 450\n" + main,
            "; " + main + main,
            "const uint magic[] = {0x07230203, 0};\n" + main,
            "static uint magic[] = {0x07230203};\nfloat4 main() : SV_Target { return 0; }",
            "#define MASK \\\n 0x07230203\n" + main,
            "// OpCapability Shader\n" + main,
            "/*\n" + Samples.LISTING + "*/\n" + main,
            "// Module Version 10000\n" + main,
            main + "// Module Version 10000\n")) {
      assertThat(SpirvReader.isSpirv(source.getBytes(UTF_8))).as(source).isFalse();
      assertThat(SpirvReader.isSpirv(source.getBytes(UTF_16))).as(source).isFalse();
    }
  }

  @Test
  void aBinaryCutAnywhereIsStillSpirvAndNeverAWholeShader() {
    byte[] whole = Samples.bytes(ByteOrder.LITTLE_ENDIAN);
    int entryPointEnd = 4 * 24;
    for (int length = 1; length < whole.length; length++) {
      byte[] cut = Arrays.copyOf(whole, length);
      assertThat(SpirvReader.isSpirv(cut)).isTrue();
      if (length < 24 || length >= entryPointEnd) {
        assertThatThrownBy(() -> SpirvReader.read(cut, "cut.spv"))
            .isInstanceOf(InvalidInputException.class)
            .hasMessageStartingWith("cut.spv: ")
            .hasMessageContaining("truncated");
      }
    }
  }

  @Test
  void aDamagedMagicNumberIsReportedAsSuch() {
    byte[] content = Samples.bytes(ByteOrder.LITTLE_ENDIAN);
    content[0] = 'x';
    assertThat(SpirvReader.isSpirv(content)).isTrue();
    assertThatThrownBy(() -> SpirvReader.read(content, "a.spv"))
        .hasMessage("a.spv: not SPIR-V: the first word is 0x07230278, not 0x07230203");
  }

  @Test
  void listingErrorsNameTheLine() {
    assertThatThrownBy(() -> listing("Branch 16", "Brunch 16"))
        .hasMessage("a.out: line 40: unknown instruction 'Brunch'");
    assertThatThrownBy(() -> listing("Branch 16", "Branch 18"))
        .hasMessage("a.out: OpBranch at line 40: id 18 is not between 1 and 17");
  }

  @Test
  void aCapabilityNewerThanTheGrammarIsRefusedByName() {
    assertThatThrownBy(() -> listing("Int64", "TimeTravelEXT"))
        .isInstanceOf(UnsupportedFeatureException.class)
        .hasMessageContaining("TimeTravelEXT");
  }

  @Test
  void whatGlslangLeftOutOfAListingIsRefused() {
    assertThatThrownBy(() -> listing("DecorationNonUniformEXT", "Bad"))
        .isInstanceOf(UnsupportedFeatureException.class);
    assertThatThrownBy(() -> listing("Branch 16", "Branch ERROR, incorrect number of operands"))
        .isInstanceOf(UnsupportedFeatureException.class);
  }

  @Test
  void listingsMayDropOrChangeAVendorSuffix() {
    assertThat(listing("OriginUpperLeft", "MaximallyReconverges").instructions().get(5).operand(1))
        .isEqualTo(ExecutionMode.MaximallyReconvergesKHR.code());
  }

  @Test
  void aListingOfTwoModulesIsRefused() {
    assertThatThrownBy(() -> listing("FunctionEnd", "FunctionEnd\n// Module Version 10000"))
        .hasMessageContaining("a second module");
  }

  private static Binary listing(String from, String to) {
    return SpirvReader.read(Samples.LISTING.replace(from, to).getBytes(UTF_8), "a.out");
  }
}
