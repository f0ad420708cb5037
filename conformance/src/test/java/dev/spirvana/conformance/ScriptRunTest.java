package dev.spirvana.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spirvana.Picture;
import dev.spirvana.device.Device;
import dev.spirvana.interpreter.Interpreter;
import dev.spirvana.program.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScriptRunTest {
  private static final String REPEATS =
      Scripts.COUNTER
          + "REPEAT 2 ; RUN count 1 1 1 ; END ; REPEAT 3 ; RUN TIMED_EXECUTION count 1 1 1 ; END";

  private static int total(ScriptRun run) {
    return run.buffer("result").words()[0];
  }

  @Test
  void repeatReplacesOnlyTheTimedCount() {
    ScriptRun run =
        Scripts.amber(REPEATS).start(Scripts.DEVICE, RunOptions.DEFAULTS.withRepeat(2000)).finish();

    assertThat(total(run)).isEqualTo(2002);
    assertThat(run.timing().orElseThrow())
        .extracting(Timing::runs, Timing::tier)
        .containsExactly(2000, "interpreter");
  }

  @Test
  void eachRunStartsFromTheScriptsOwnData() {
    AmberScript script = Scripts.amber(REPEATS);

    assertThat(List.of(total(script.run(Scripts.DEVICE)), total(script.run(Scripts.DEVICE))))
        .containsExactly(5, 5);
  }

  @Test
  void oneCommandCanRunOnAnotherDevice() {
    List<Program> prepared = new ArrayList<>();
    Device other =
        new Device(
            program -> {
              prepared.add(program);
              return new Interpreter().prepare(program);
            },
            1);
    AmberScript script = Scripts.amber(REPEATS);
    assertThat(script.runLines()).containsExactly(14, 17);

    ScriptRun run = script.start(Scripts.DEVICE, RunOptions.DEFAULTS).runUntil(17);
    assertThat(total(run)).isEqualTo(2);
    run.step(other);

    assertThat(total(run)).isEqualTo(3);
    assertThat(prepared).hasSize(1);
    assertThat(total(run.finish())).isEqualTo(5);
  }

  @Test
  void dataAndShadersComeFromFilesBesideTheScript(@TempDir Path directory) throws IOException {
    Files.writeString(directory.resolve("numbers.txt"), "1.5 # one\n-2\n");
    Files.write(directory.resolve("bytes.bin"), new byte[] {1, 2, 3, 4});
    Picture.ofArgb(2, 1, new int[] {0xff102030, 0x80405060}).writePng(directory.resolve("two.png"));
    Files.writeString(directory.resolve("idle.comp"), "#version 450\nvoid main() {}");
    String text =
        """
        #!amber
        SHADER compute idle GLSL FILE idle.comp
        BUFFER numbers DATA_TYPE float SIZE 9 FILE TEXT numbers.txt
        BUFFER shorts DATA_TYPE uint16 SIZE 2 FILE BINARY bytes.bin
        BUFFER two FORMAT R8G8B8A8_UNORM FILE two.png
        """;

    ScriptRun run = AmberScript.parse(text, directory.resolve("t.amber")).run(Scripts.DEVICE);

    assertThat(run.buffer("numbers").words())
        .containsExactly(Float.floatToIntBits(1.5f), Float.floatToIntBits(-2));
    assertThat(run.buffer("shorts").words()).containsExactly(0x04030201);
    assertThat(Picture.of(run.image("two")).toArgb()).containsExactly(0xff102030, 0x80405060);
  }
}
