package dev.spirvana.debugger.dap;

import dev.spirvana.Options;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.eclipse.lsp4j.debug.launch.DSPLauncher;
import org.eclipse.lsp4j.debug.services.IDebugProtocolClient;
import org.eclipse.lsp4j.jsonrpc.Launcher;

/** Serves one debugging session over a pair of streams. */
public final class DapServer {
  private DapServer() {}

  /**
   * Returns when the client has disconnected, or has closed its stream.
   *
   * @param options what a launch starts from
   */
  public static void serve(InputStream in, OutputStream out, Options options) {
    ExecutorService reader = Executors.newSingleThreadExecutor(Worker::daemon);
    Worker worker = new Worker();
    Adapter adapter = new Adapter(worker, options);
    Launcher<IDebugProtocolClient> launcher =
        DSPLauncher.createServerLauncher(adapter, in, out, reader, worker::afterDispatch);
    adapter.connect(launcher.getRemoteProxy());
    var _ = launcher.startListening();
    reader.execute(adapter::close); // The reader is free once the stream has ended.
    worker.work();
    reader.shutdownNow();
  }
}
