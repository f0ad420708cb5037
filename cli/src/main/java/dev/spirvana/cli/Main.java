package dev.spirvana.cli;

import dev.spirvana.error.ShaderFaultException;
import dev.spirvana.error.SpirvanaException;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Chooses the subcommand, and turns failures into one message and an exit status. */
@Command(
    name = "spirvana",
    description = "Runs SPIR-V, GLSL and HLSL shaders on the CPU.",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    versionProvider = Main.Version.class)
public final class Main {
  /** The exit status of a failed test, or of a fault in a running shader. */
  static final int FAILED = 1;

  /** The exit status of bad input or usage. */
  static final int BAD_INPUT = 2;

  /** The exit status of a bug in Spirvana. */
  static final int INTERNAL_ERROR = 70;

  private Main() {}

  /** The subcommands, in the order of the help. */
  private static Map<String, Class<?>> commands() {
    Map<String, Class<?>> commands = new LinkedHashMap<>();
    commands.put("amber", AmberCommand.class);
    commands.put("run", RunCommand.class);
    commands.put("render", RenderCommand.class);
    commands.put("inspect", InspectCommand.class);
    commands.put("check", CheckCommand.class);
    commands.put("explain", ExplainCommand.class);
    commands.put("debug", DebugCommand.class);
    commands.put("dap", DapCommand.class);
    commands.put("completion", AutoComplete.GenerateCompletion.class);
    return commands;
  }

  public static void main(String[] args) {
    // No option has these types, and picocli would load them all.
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    System.exit(execute(writer(System.out), writer(System.err), args));
  }

  static PrintWriter writer(PrintStream stream) {
    return new PrintWriter(new OutputStreamWriter(stream, StandardCharsets.UTF_8), true);
  }

  /** Runs a command line, and gives its exit status. Commands print through their CommandSpec. */
  static int execute(PrintWriter out, PrintWriter err, String... args) {
    CommandLine line = new CommandLine(new Main());
    Map<String, Class<?>> commands = commands();
    // Reading a command's annotations is much of a cold start, so read only the one that runs.
    if (args.length > 0 && commands.containsKey(args[0]) && !args[0].equals("completion")) {
      commands = Map.of(args[0], commands.get(args[0]));
    }
    commands.forEach(line::addSubcommand);
    line.setOut(out)
        .setErr(err)
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler((e, ignored) -> misused(e, err))
        .setExecutionExceptionHandler((e, command, parsed) -> report(e, err));
    try {
      int status = line.execute(args);
      for (CommandLine command : line.getSubcommands().values()) {
        for (Object mixin : command.getMixins().values()) {
          if (mixin instanceof CommonOptions common && status != BAD_INPUT) {
            common.report(err);
          }
        }
      }
      return status;
    } catch (OutOfMemoryError | StackOverflowError e) {
      return report(e, err);
    } finally {
      out.flush();
      err.flush();
    }
  }

  private static int misused(CommandLine.ParameterException e, PrintWriter err) {
    CommandLine command = e.getCommandLine();
    err.println(e.getMessage());
    CommandLine.UnmatchedArgumentException.printSuggestions(e, err);
    if (command.getParent() == null) {
      command.usage(err);
    } else {
      err.println("See 'spirvana " + command.getCommandName() + " --help'.");
    }
    return BAD_INPUT;
  }

  private static int report(Throwable failure, PrintWriter err) {
    trace(failure, err);
    if (failure instanceof SpirvanaException) {
      err.println(failure.getMessage());
      return failure instanceof ShaderFaultException ? FAILED : BAD_INPUT;
    } else if (failure instanceof OutOfMemoryError) {
      err.println("out of memory: make the job smaller, or give Java more with -Xmx");
      return BAD_INPUT;
    }
    err.println("internal error: " + failure + " (-Dspirvana.trace=true shows where)");
    return INTERNAL_ERROR;
  }

  /** Prints where a failure arose, if the user has asked for that. */
  static void trace(Throwable failure, PrintWriter err) {
    if (Boolean.getBoolean("spirvana.trace")) {
      failure.printStackTrace(err);
    }
  }

  /** The last line of a command that judges many files. */
  static String totals(int passed, int failed, int skipped) {
    return passed + " passed, " + failed + " failed, " + skipped + " skipped";
  }

  /** Reads the version from the jar's manifest. */
  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"spirvana " + (version != null ? version : "(development build)")};
    }
  }
}
