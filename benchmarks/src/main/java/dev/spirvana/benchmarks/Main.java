package dev.spirvana.benchmarks;

import dev.spirvana.benchmarks.compare.CompareCommand;
import dev.spirvana.benchmarks.guard.GuardCommand;
import dev.spirvana.benchmarks.jmh.JmhCommand;
import dev.spirvana.error.SpirvanaException;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** Chooses the subcommand, and turns bad input into one message and exit status 2. */
@CommandLine.Command(
    name = "benchmarks/run",
    description = "Measures Spirvana's speed.",
    subcommands = {CompareCommand.class, JmhCommand.class, GuardCommand.class},
    footer = {
      "",
      "SPIRVANA_JAVA_HOME chooses the JDK, SPIRVANA_OPTS adds flags to every JVM, and SPIRVANA_VECTORS=no leaves out the Vector API."
    })
public final class Main {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Shows this help.")
  boolean help;

  private Main() {}

  public static void main(String[] args) {
    CommandLine line =
        new CommandLine(new Main())
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExecutionExceptionHandler((failure, command, parsed) -> {
              command
                  .getErr()
                  .println(
                      failure instanceof SpirvanaException
                          ? failure.getMessage()
                          : failure.toString());
              return 2;
            });
    Objects.requireNonNull(line.getSubcommands().get("jmh"))
        .setUnmatchedOptionsArePositionalParams(true);
    System.exit(line.execute(args));
  }
}
