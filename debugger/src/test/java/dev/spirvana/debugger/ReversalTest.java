package dev.spirvana.debugger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spirvana.At;
import dev.spirvana.Capture;
import dev.spirvana.EngineKind;
import dev.spirvana.Result;
import dev.spirvana.Shader;
import dev.spirvana.debugger.value.LiveValue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReversalTest {
  private static final String[] SCATTERED = {"total", "values", "picture", "tile"};

  private static Debugger scatter(int id) {
    return Debugger.open(
        Target.of(
            Capture.ofDispatch(Shaders.scatter(), At.invocation(id, 0, 0).inDispatch(3, 1, 1))));
  }

  private static List<Long> bits(LiveValue value) {
    return value.leaves().map(leaf -> leaf.bits().orElseThrow()).toList();
  }

  private static List<Object> state(Debugger debugger) {
    List<Object> state = new ArrayList<>(List.of(debugger.steps()));
    debugger.globals().forEach((name, value) -> state.add(bits(value)));
    for (CallFrame frame : debugger.stack()) {
      state.add(frame.instruction());
      frame.locals().forEach((name, value) -> state.add(bits(value)));
      debugger.operands(frame).forEach((name, value) -> state.add(value.text()));
    }
    return state;
  }

  @Test
  void asManyStepsBackAsForwardsRestoreEveryValue() {
    Random random = new Random(6);
    Debugger debugger = scatter(13);
    assertThat(debugger.globals()).containsKeys(SCATTERED);
    for (int trial = 0; trial < 20; trial++) {
      Motion motion = random.nextBoolean() ? Motion.INSTRUCTION : Motion.INTO;
      debugger.forward(Motion.INTO);
      Deque<List<Object>> states = new ArrayDeque<>();
      for (int n = random.nextInt(40); n > 0; n--) {
        states.push(state(debugger));
        assertThat(debugger.forward(motion).reason()).isEqualTo(Stop.Reason.STEP);
      }
      while (!states.isEmpty()) {
        debugger.backward(motion);
        assertThat(state(debugger)).isEqualTo(states.pop());
      }
      IntStream.range(0, random.nextInt(20)).forEach(i -> debugger.forward(Motion.INTO));
    }
  }

  @Test
  void endsWithTheJitsBitsAndReturnsToItsStart() {
    Debugger debugger = scatter(21);
    List<Object> start = state(debugger);
    debugger.forward(Motion.CONTINUE);

    Result jit = Shaders.scatter().on(EngineKind.JIT.create()).dispatch(3);
    assertThat(debugger.evaluate("values[21]").scalar())
        .isEqualTo(jit.get("values[21]").asFloat())
        .isNotEqualTo(0f);
    assertThat(debugger.evaluate("picture[21, 1].x").scalar())
        .isEqualTo(jit.picture("picture").pixel(21, 1)[0]);

    assertThat(debugger.backward(Motion.CONTINUE).reason()).isEqualTo(Stop.Reason.START);
    assertThat(state(debugger)).isEqualTo(start);
  }

  @Test
  void aStepBackInALongRunReplaysUnderOnePercentOfIt() {
    Shader counter =
        Shader.of(
                "long.comp",
                """
                #version 450
                layout(binding = 0) buffer Data { uint cells[256]; };
                void main() {
                  for (uint i = 0; i < 40000; i++) {
                    cells[i % 256] += i;
                  }
                }
                """)
            .set("cells", new int[256]);
    Debugger debugger = Debugger.open(Target.of(counter, At.FIRST));
    List<Object> start = state(debugger);
    debugger.forward(Motion.CONTINUE);
    long run = debugger.timeline().executed();

    debugger.backward(Motion.OVER);

    assertThat(debugger.timeline().executed() - run).isLessThan(run / 100);
    debugger.restart();
    assertThat(state(debugger)).as("after checkpoints have been merged").isEqualTo(start);
  }
}
