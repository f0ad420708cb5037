package dev.spirvana.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import org.eclipse.lsp4j.debug.ConfigurationDoneArguments;
import org.eclipse.lsp4j.debug.ContinueArguments;
import org.eclipse.lsp4j.debug.DisconnectArguments;
import org.eclipse.lsp4j.debug.EvaluateArguments;
import org.eclipse.lsp4j.debug.InitializeRequestArguments;
import org.eclipse.lsp4j.debug.ReverseContinueArguments;
import org.eclipse.lsp4j.debug.ScopesArguments;
import org.eclipse.lsp4j.debug.SetBreakpointsArguments;
import org.eclipse.lsp4j.debug.Source;
import org.eclipse.lsp4j.debug.SourceBreakpoint;
import org.eclipse.lsp4j.debug.StackFrame;
import org.eclipse.lsp4j.debug.StackTraceArguments;
import org.eclipse.lsp4j.debug.StepBackArguments;
import org.eclipse.lsp4j.debug.StoppedEventArguments;
import org.eclipse.lsp4j.debug.VariablesArguments;
import org.eclipse.lsp4j.debug.launch.DSPLauncher;
import org.eclipse.lsp4j.debug.services.IDebugProtocolClient;
import org.eclipse.lsp4j.debug.services.IDebugProtocolServer;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Drives {@code spirvana dap} in a process of its own, as an editor does. The system property
 * {@code spirvana.launcher} names a launcher to run in place of this build's classes.
 */
@Timeout(300)
class DapTest {
  private final BlockingQueue<String> stops = new LinkedBlockingQueue<>();
  private final ExecutorService listener = Executors.newSingleThreadExecutor();
  private Process process;
  private IDebugProtocolServer server;

  @TempDir Path directory;

  @BeforeEach
  void start() throws IOException {
    String script = System.getProperty("spirvana.launcher");
    List<String> command =
        script != null
            ? List.of(script, "dap")
            : List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "dap");
    process =
        new ProcessBuilder(command).redirectError(directory.resolve("stderr").toFile()).start();
    IDebugProtocolClient client =
        new IDebugProtocolClient() {
          @Override
          public void stopped(StoppedEventArguments event) {
            stops.add(event.getReason());
          }
        };
    Launcher<IDebugProtocolServer> launcher =
        DSPLauncher.createClientLauncher(
            client,
            process.getInputStream(),
            process.getOutputStream(),
            listener,
            consumer -> consumer);
    var _ = launcher.startListening();
    server = launcher.getRemoteProxy();
  }

  @AfterEach
  void stop() {
    process.destroy();
    listener.shutdownNow();
  }

  @Test
  void servesASessionThatGoesForwardsAndBackwards() throws Exception {
    Files.createDirectory(directory.resolve("lib"));
    Path included =
        Files.writeString(
            directory.resolve("lib/scale.glsl"),
            "float scale(float x, int by) {\n  float y = x * by;\n  return y;\n}\n");
    Path program =
        Files.writeString(
            directory.resolve("main.frag"),
            """
            #version 450
            #include "lib/scale.glsl"
            layout(binding = 0) uniform Settings { float gain; };
            layout(location = 0) out vec4 color;
            void main() {
              color = vec4(0);
              for (int i = 0; i < 4; i++) {
                color[i] = scale(gain * gl_FragCoord.x, i);
              }
            }
            """);
    Path inputs = Files.writeString(directory.resolve("inputs.json"), "{\"gain\": 2}");
    InitializeRequestArguments hello = new InitializeRequestArguments();
    hello.setAdapterID("spirvana");
    assertThat(server.initialize(hello).get().getSupportsStepBack()).isTrue();
    assertThatThrownBy(() -> server.launch(Map.of("program", "nowhere.frag")).get())
        .hasMessageContaining("nowhere.frag");
    server
        .launch(
            Map.of(
                "program",
                program.toString(),
                "inputs",
                inputs.toString(),
                "pixel",
                List.of(3, 1),
                "stopOnEntry",
                true))
        .get();
    breakAt(included, 2, null);
    server.configurationDone(new ConfigurationDoneArguments()).get();
    assertThat(stops.take()).isEqualTo("entry");

    resume();
    assertThat(stack())
        .map(frame -> frame.getName() + " " + frame.getSource().getPath() + ":" + frame.getLine())
        .containsExactly("scale " + included + ":2", "main " + program + ":8");
    assertThat(locals()).containsExactly("float x = 7.0", "int by = 0");

    breakAt(included, 3, "by % 2 == 1");
    resume();
    resume();
    assertThat(evaluate("y")).isEqualTo("21.0");

    StepBackArguments back = new StepBackArguments();
    back.setThreadId(1);
    server.stepBack(back).get();
    assertThat(stops.take()).isEqualTo("step");
    assertThat(stack().get(0).getLine()).isEqualTo(2);
    assertThat(evaluate("color")).isEqualTo("(0.0, 7.0, 14.0, 0.0)");

    ReverseContinueArguments reverse = new ReverseContinueArguments();
    reverse.setThreadId(1);
    server.reverseContinue(reverse).get();
    assertThat(stops.take()).isEqualTo("breakpoint");
    assertThat(evaluate("color.y + by")).isEqualTo("1.0");

    server.disconnect(new DisconnectArguments()).get();
    assertThat(process.waitFor()).isZero();
  }

  private void breakAt(Path file, int line, String condition) throws Exception {
    SourceBreakpoint breakpoint = new SourceBreakpoint();
    breakpoint.setLine(line);
    breakpoint.setCondition(condition);
    SetBreakpointsArguments arguments = new SetBreakpointsArguments();
    arguments.setSource(new Source());
    arguments.getSource().setPath(file.toString());
    arguments.setBreakpoints(new SourceBreakpoint[] {breakpoint});
    assertThat(server.setBreakpoints(arguments).get().getBreakpoints()[0].isVerified()).isTrue();
  }

  private void resume() throws Exception {
    ContinueArguments arguments = new ContinueArguments();
    arguments.setThreadId(1);
    server.continue_(arguments).get();
    assertThat(stops.take()).isEqualTo("breakpoint");
  }

  private List<StackFrame> stack() throws Exception {
    StackTraceArguments arguments = new StackTraceArguments();
    arguments.setThreadId(1);
    return List.of(server.stackTrace(arguments).get().getStackFrames());
  }

  private List<String> locals() throws Exception {
    ScopesArguments scopes = new ScopesArguments();
    scopes.setFrameId(stack().get(0).getId());
    VariablesArguments variables = new VariablesArguments();
    variables.setVariablesReference(
        server.scopes(scopes).get().getScopes()[0].getVariablesReference());
    return Arrays.stream(server.variables(variables).get().getVariables())
        .map(
            variable -> variable.getType() + " " + variable.getName() + " = " + variable.getValue())
        .toList();
  }

  private String evaluate(String expression) throws Exception {
    EvaluateArguments arguments = new EvaluateArguments();
    arguments.setExpression(expression);
    arguments.setFrameId(stack().get(0).getId());
    return server.evaluate(arguments).get().getResult();
  }
}
