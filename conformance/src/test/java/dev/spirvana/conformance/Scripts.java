package dev.spirvana.conformance;

import dev.spirvana.device.Device;
import dev.spirvana.interpreter.Interpreter;
import java.nio.file.Path;

/** What the tests run scripts with. */
final class Scripts {
  static final Device DEVICE = new Device(new Interpreter(), 2);
  static final Path EXAMPLES = Path.of("src", "test", "resources", "scripts");

  /** Lines 2 to 12 of a script: the pipeline {@code count} adds one to {@code result}. */
  static final String COUNTER =
      """
      SHADER compute add GLSL
      #version 450
      layout(binding = 0) buffer Total { int total; };
      void main() { total++; }
      END
      BUFFER result DATA_TYPE int32 DATA 0 END
      PIPELINE compute count
        ATTACH add
        BIND BUFFER result AS storage DESCRIPTOR_SET 0 BINDING 0
      END

      """;

  private Scripts() {}

  /** An AmberScript whose body starts on line 2. A {@code ;} between spaces also ends a line. */
  static AmberScript amber(String body) {
    return AmberScript.parse("#!amber\n" + body.replace(" ; ", "\n"), Path.of("t.amber"));
  }

  static ScriptRun run(String body) {
    return amber(body).run(DEVICE);
  }
}
