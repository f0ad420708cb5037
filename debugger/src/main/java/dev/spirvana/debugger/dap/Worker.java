package dev.spirvana.debugger.dap;

import dev.spirvana.error.SpirvanaException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;
import org.eclipse.lsp4j.jsonrpc.MessageConsumer;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.RequestMessage;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;

/**
 * Answers requests in order on one thread, which leaves the thread that reads them free to hear a
 * pause. A response always goes out before the events that follow from it.
 */
final class Worker {
  private final BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();

  /** The work of the request that is being dispatched. Only the reading thread touches it. */
  private final List<Runnable> held = new ArrayList<>();

  private boolean stopped;

  static Thread daemon(Runnable task) {
    Thread thread = new Thread(task, "spirvana-dap");
    thread.setDaemon(true);
    return thread;
  }

  /** Holds a request's work back until the library has subscribed to its answer. */
  MessageConsumer afterDispatch(MessageConsumer dispatcher) {
    return message -> {
      dispatcher.consume(message);
      if (message instanceof RequestMessage) {
        queue.addAll(held);
        held.clear();
      }
    };
  }

  <T> CompletableFuture<T> answer(Supplier<T> answer) {
    return answer(answer, () -> {});
  }

  /** Answers, and then does more, unless the answer was a failure. */
  <T> CompletableFuture<T> answer(Supplier<T> answer, Runnable then) {
    CompletableFuture<T> response = new CompletableFuture<>();
    held.add(() -> {
      try {
        response.complete(answer.get());
      } catch (RuntimeException | OutOfMemoryError e) {
        response.completeExceptionally(
            new ResponseErrorException(
                new ResponseError(ResponseErrorCode.RequestFailed, describe(e), null)));
        return;
      }
      then.run();
    });
    return response;
  }

  /** Acts and answers with nothing, and then does more. */
  CompletableFuture<Void> act(Runnable action, Runnable then) {
    return answer(
            () -> {
              action.run();
              return action;
            },
            then)
        .thenAccept(done -> {});
  }

  static String describe(Throwable failure) {
    return failure instanceof SpirvanaException known ? known.getMessage() : failure.toString();
  }

  /** Stops after the requests that have come so far. */
  void stopLater() {
    queue.add(() -> stopped = true);
  }

  /** Works on the calling thread until it is stopped or interrupted. */
  void work() {
    try {
      while (!stopped) {
        queue.take().run();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
