package dev.spirvana.debugger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spirvana.debugger.console.Console;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class ConsoleTest {
  private final StringWriter out = new StringWriter();
  private final Console console = new Console(Shaders.squares(), new PrintWriter(out));

  private List<String> session(String... commands) {
    out.getBuffer().setLength(0);
    Arrays.stream(commands).forEach(console::execute);
    return out.toString().lines().toList();
  }

  @Test
  void takesAbbreviationsAndRepeatsAMotionOnAnEmptyLine() {
    assertThat(session("b square if x > 4", "cont", "up", "p/x sum", "rn", ""))
        .containsExactly(
            "Breakpoint 1: square at squares.frag:5 if x > 4",
            "Breakpoint 1",
            "square at squares.frag:5",
            "5\t  float y = x * x;",
            "#1  main at squares.frag:12",
            "12\t    float term = square(gl_FragCoord.x + float(i));",
            "sum = 0x41440000",
            "main at squares.frag:12",
            "12\t    float term = square(gl_FragCoord.x + float(i));",
            "11\t  for (int i = 0; i < 3; i++) {");
  }

  @Test
  void saysWhatAWrongCommandCouldBe() {
    assertThatThrownBy(() -> console.execute("reverse-s"))
        .hasMessageContaining("reverse-step, reverse-stepi");
    assertThatThrownBy(() -> console.execute("break cube"))
        .hasMessageContaining("no function 'cube'");
  }

  @Test
  void completesCommandsFunctionsAndVariables() {
    session("next");
    assertThat(console.completions(List.of())).contains("reverse-continue");
    assertThat(console.completions(List.of("b"))).contains("square", "squares.frag:");
    assertThat(console.completions(List.of("print"))).contains("sum", "color");
  }
}
