package dev.spirvana.glsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.source.CompiledSource;
import dev.spirvana.source.Source;
import dev.spirvana.spirv.Op;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimitsTest {
  private static CompiledSource compile(String before, String expression) {
    return Sources.compile(
        "a.frag",
        "#version 450\n"
            + before
            + "\nlayout(location = 0) in float x; layout(location = 0) out float y;"
            + " void main() { y = "
            + expression
            + "; }");
  }

  @Test
  void anExpressionThatOverflowsAnOrdinaryStackCompiles() {
    assertThat(Sources.all(compile("", "x" + " + x".repeat(9_000)), Op.FAdd)).hasSize(9_000);
  }

  @ParameterizedTest
  @CsvSource({"' + x'", "', x'", "'.x'", "'[0]'"})
  void aLongerExpressionIsRefused(String term) {
    assertThatThrownBy(() -> compile("", "(x" + term.repeat(100_000) + ")"))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageStartingWith("a.frag:3: more than 10000 operators in one expression");
  }

  @Test
  void aLongTableIsNoLongExpression() {
    String table = "const float T[] = float[](" + "-.5, ".repeat(20_000) + "1.0);";

    assertThat(compile(table, "T[int(x)]").words()).hasSizeGreaterThan(20_000);
  }

  @Test
  void deepNestingIsRefusedInCodeAndInDirectives() {
    String nested = "(".repeat(10_000) + "1" + ")".repeat(10_000);

    assertThatThrownBy(() -> compile("", nested)).hasMessageContaining("nested brackets");
    assertThatThrownBy(() -> compile("#if " + nested + "\n#endif", "x"))
        .hasMessageContaining("nested brackets");
  }

  @Test
  void macrosThatDoubleAreRefusedBeforeTheyExpand() {
    StringBuilder chain = new StringBuilder("#define M0 x\n");
    for (int i = 1; i <= 40; i++) {
      chain.append(String.format("#define M%d M%d + M%<d\n", i, i - 1));
    }

    assertThatThrownBy(() -> compile(chain.toString(), "M40"))
        .hasMessageContaining("tokens after preprocessing");
    assertThatThrownBy(() -> compile("#define D(a) a + a", "D(".repeat(40) + "x" + ")".repeat(40)))
        .hasMessageContaining("tokens after preprocessing");
  }

  @Test
  void aChainTooLongForTheParserSaysSo() {
    assertThatThrownBy(() -> compile("", "x > 0. ? x : ".repeat(3_000) + "x"))
        .hasMessageContaining("a.frag:3: statements or conditionals nest too deeply");
  }

  @Test
  void anOverlongSourceIsRefused() {
    assertThatThrownBy(() -> compile(" ".repeat(Source.MAX_LENGTH), "x"))
        .hasMessageContaining("spirvana.limit.sourceLength");
  }

  @Test
  void everyTruncationCompilesOrIsInvalidInput() {
    String text =
        "#version 330\n#define F(a) (a)\nuniform float w[] = float[](1.), v = 2.; /* c */\nout vec4 c; float f(in float[1] a) { return F(a[0]); } void main() { c.x = f(w); }";
    for (int length = 0; length < text.length(); length++) {
      String truncated = "void main();\n" + text.substring(0, length);

      assertThatThrownBy(() -> Sources.compile("a.frag", truncated))
          .as(truncated)
          .isInstanceOf(InvalidInputException.class);
    }
  }

  @Test
  void threadsGetTheSameModule() {
    int[] expected = compile("", "sin(x)").words();

    assertThat(
            Collections.nCopies(16, "sin(x)").parallelStream()
                .map(code -> compile("", code).words())
                .toList())
        .allSatisfy(words -> assertThat(words).isEqualTo(expected));
  }
}
