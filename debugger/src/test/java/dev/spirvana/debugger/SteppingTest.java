package dev.spirvana.debugger;

import static dev.spirvana.debugger.Shaders.line;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spirvana.At;
import dev.spirvana.Options;
import dev.spirvana.Shader;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.Limits;
import dev.spirvana.model.SourceLine;
import dev.spirvana.spirv.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SteppingTest {
  private final Debugger debugger = Shaders.squares();

  private List<Integer> lines(int count, Function<Motion, Stop> direction, Motion motion) {
    List<Integer> lines = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      assertThat(direction.apply(motion).reason()).isEqualTo(Stop.Reason.STEP);
      lines.add(line(debugger));
    }
    return lines;
  }

  @Test
  void stepsIntoCallsAndRetracesItsWay() {
    assertThat(lines(7, debugger::forward, Motion.INTO)).containsExactly(10, 11, 12, 5, 6, 13, 11);
    assertThat(lines(7, debugger::backward, Motion.INTO)).containsExactly(13, 6, 5, 12, 11, 10, 9);
    assertThat(debugger.backward(Motion.INTO).reason()).isEqualTo(Stop.Reason.START);
  }

  @Test
  void stepsOverCallsBothWays() {
    assertThat(lines(5, debugger::forward, Motion.OVER)).containsExactly(10, 11, 12, 13, 11);
    assertThat(lines(2, debugger::backward, Motion.OVER)).containsExactly(13, 12);
  }

  @Test
  void stepsOutToEitherSideOfTheCall() {
    debugger.breakpoints().atFunction("square", "");
    debugger.forward(Motion.CONTINUE);
    assertThat(debugger.stack())
        .map(CallFrame::toString)
        .containsExactly("square at squares.frag:5", "main at squares.frag:12");
    debugger.backward(Motion.OUT);
    assertThat(debugger.stack().get(0).instruction().op()).isEqualTo(Op.FunctionCall);
    debugger.forward(Motion.INTO);
    debugger.forward(Motion.OUT);
    assertThat(debugger.stack().get(0).instruction().op()).isEqualTo(Op.Store);
  }

  @Test
  void stopsWhereAConditionHoldsInBothDirections() {
    debugger.breakpoints().atLine("/any/where/squares.frag", 13, "i >= 1");
    debugger.forward(Motion.CONTINUE);
    debugger.forward(Motion.CONTINUE);
    assertThat(debugger.evaluate("i").scalar()).isEqualTo(2L);
    debugger.backward(Motion.CONTINUE);
    assertThat(debugger.evaluate("sum").scalar()).isEqualTo(12.25f);
    assertThat(debugger.stack().get(0).locals()).containsOnlyKeys("sum", "light", "i", "term");
    assertThat(debugger.backward(Motion.CONTINUE).reason()).isEqualTo(Stop.Reason.START);
  }

  @Test
  void movesABreakpointToTheNextLineWithCode() {
    assertThat(debugger.breakpoints().atLine("squares.frag", 2, "").line())
        .contains(new SourceLine("squares.frag", 5));
    assertThatThrownBy(() -> debugger.breakpoints().atLine("squares.frag", 90, ""))
        .hasMessageContaining("no code at or after line 90");
  }

  @Test
  void aWatchpointStopsAfterAChangeAndBackwardsBeforeIt() {
    debugger.forward(Motion.OVER);
    debugger.breakpoints().watch("sum", debugger.stack().get(0));
    assertThat(debugger.forward(Motion.CONTINUE).description())
        .endsWith("sum changes from 0.0 to 12.25");
    debugger.backward(Motion.CONTINUE);
    assertThat(line(debugger)).isEqualTo(13);
    assertThat(debugger.evaluate("sum").scalar()).isEqualTo(0f);
  }

  @Test
  void followsAnotherLaneOfTheQuad() {
    lines(4, debugger::forward, Motion.OVER);
    assertThat(debugger.lanes())
        .map(Lane::description)
        .containsExactly(
            "pixel 2,2 (helper)", "pixel 3,2", "pixel 2,3 (helper)", "pixel 3,3 (helper)");
    debugger.follow(0);
    assertThat(debugger.evaluate("term").scalar()).isEqualTo(6.25f);
  }

  @Test
  void evaluatesPathsArithmeticAndComparisons() {
    debugger.forward(Motion.CONTINUE);
    Map.of(
            "light", "{direction = (0.0, 1.0, 0.0), power = 2.5}",
            "light.direction.yx * 2 + 1", "(3.0, 1.0)",
            "color[i] == 1 && !(1 + 2 * 3 != 7)", "true",
            "gl_FragCoord.xy == vec2(3.5, 2.5)", "true",
            "7 - 2 - 1 % 2", "4",
            "isnan(0.0 / 0.0) || missing", "true")
        .forEach((expression, text) ->
            assertThat(debugger.evaluate(expression).text()).as(expression).isEqualTo(text));
    Map.of(
            "missing",
            "no variable 'missing'",
            "color[4]",
            "out of bounds",
            "light.hue",
            "no member 'hue'",
            "1 +",
            "column 4",
            "1 / 0",
            "divides by zero")
        .forEach((expression, message) ->
            assertThatThrownBy(() -> debugger.evaluate(expression))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message));
  }

  @Test
  void catchesEachHazardBeforeItsInstructionAndOnlyOnce() {
    String source =
        """
        #version 450
        layout(location = 0) out vec4 color;
        void main() {
          int zero = int(gl_FragCoord.x);
          float far = 1.0 / float(zero);
          float odd = far * float(zero);
          color = vec4(odd + 1.0, far, 7 / zero, 1);
        }
        """;
    Map.of(Hazard.INFINITY, 5, Hazard.NAN, 6, Hazard.UNDEFINED, 7)
        .forEach((hazard, line) -> {
          Debugger hunting = Debugger.open(Target.of(Shader.of("hazards.frag", source), At.FIRST));
          hunting.breakpoints().catching(hazard);
          hunting.forward(Motion.CONTINUE);
          assertThat(line(hunting)).isEqualTo(line);
          assertThat(hunting.forward(Motion.CONTINUE).reason()).isEqualTo(Stop.Reason.END);
          hunting.backward(Motion.CONTINUE);
          assertThat(line(hunting)).isEqualTo(line);
        });
  }

  @Test
  void catchingUndefinedDoesNotWaitForAnEndlessLoop() {
    String source =
        """
        #version 450
        layout(binding = 0) buffer Data { int values[]; };
        void main() {
          values[9] = 1;
          while (values[0] == 0) values[1]++;
        }
        """;
    Shader shader = Shader.of("endless.comp", source).set("values", new int[2]);
    Debugger debugger = Debugger.open(Target.of(shader, At.FIRST));

    assertThat(debugger.breakpoints().catching(Hazard.UNDEFINED).toString())
        .contains("only in the first");
    assertThat(debugger.forward(Motion.CONTINUE).description()).contains("out-of-bounds write");
    assertThat(debugger.evaluate("values[1]").text()).isEqualTo("0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          few[int(gl_FragCoord.x) + 2] = 1.0; color = vec4(1); | 5 | out-of-bounds write
          if (few[0] > 0.0) discard; color = vec4(1);          | 5 | reaches a branch
          color = vec4(few[1]);                                | 6 | reaches output 'color'
          """)
  void catchingUndefinedStopsAtTheFaultsOfCheckedExecution(String body, int line, String message) {
    String source =
        """
        #version 450
        layout(location = 0) out vec4 color;
        void main() {
          float few[2]; color = vec4(0);
          %s
        }
        """
            .formatted(body);
    Debugger debugger = Debugger.open(Target.of(Shader.of("faults.frag", source), At.FIRST));
    debugger.breakpoints().catching(Hazard.UNDEFINED);
    assertThat(line(debugger)).isEqualTo(4);

    assertThat(debugger.forward(Motion.CONTINUE).description()).contains(message);
    assertThat(line(debugger)).isEqualTo(line);
    assertThat(debugger.forward(Motion.CONTINUE).reason()).isEqualTo(Stop.Reason.END);
    assertThat(debugger.backward(Motion.CONTINUE).description()).contains(message);
  }

  @Test
  void anEndlessLoopStopsAtTheLimitAndCanBeLookedAt() {
    Shader endless =
        Shader.of(
            "endless.frag",
            "#version 450\nlayout(location = 0) out float n;\nvoid main() { n = 0; while (n >= 0) n++; }",
            Options.DEFAULTS.limits(Limits.DEFAULT.withLoopIterations(50)));
    Debugger stuck = Debugger.open(Target.of(endless, At.FIRST));
    assertThat(stuck.forward(Motion.CONTINUE).reason()).isEqualTo(Stop.Reason.FAULT);
    assertThat(stuck.evaluate("n").scalar()).isEqualTo(51f);
    stuck.backward(Motion.INTO);
    assertThat(stuck.evaluate("n").scalar()).isEqualTo(50f);
  }
}
