package dev.spirvana.cli;

import dev.spirvana.debugger.dap.DapServer;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Lets an editor drive the debugger. */
@Command(
    name = "dap",
    description = "Serves the Debug Adapter Protocol on standard input and output.")
final class DapCommand implements Callable<Integer> {
  @Mixin private CommonOptions common = new CommonOptions();

  @Override
  public Integer call() {
    DapServer.serve(System.in, System.out, common.options());
    return 0;
  }
}
