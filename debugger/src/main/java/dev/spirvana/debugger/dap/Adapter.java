package dev.spirvana.debugger.dap;

import static dev.spirvana.debugger.dap.Protocol.each;
import static dev.spirvana.debugger.dap.Protocol.orZero;

import dev.spirvana.Options;
import dev.spirvana.debugger.Debugger;
import dev.spirvana.debugger.Motion;
import dev.spirvana.debugger.Stop;
import dev.spirvana.error.InvalidInputException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.lsp4j.debug.Breakpoint;
import org.eclipse.lsp4j.debug.Capabilities;
import org.eclipse.lsp4j.debug.ConfigurationDoneArguments;
import org.eclipse.lsp4j.debug.ContinueArguments;
import org.eclipse.lsp4j.debug.ContinueResponse;
import org.eclipse.lsp4j.debug.DataBreakpointInfoArguments;
import org.eclipse.lsp4j.debug.DataBreakpointInfoResponse;
import org.eclipse.lsp4j.debug.DisassembleArguments;
import org.eclipse.lsp4j.debug.DisassembleResponse;
import org.eclipse.lsp4j.debug.DisconnectArguments;
import org.eclipse.lsp4j.debug.EvaluateArguments;
import org.eclipse.lsp4j.debug.EvaluateResponse;
import org.eclipse.lsp4j.debug.ExceptionBreakMode;
import org.eclipse.lsp4j.debug.ExceptionInfoArguments;
import org.eclipse.lsp4j.debug.ExceptionInfoResponse;
import org.eclipse.lsp4j.debug.InitializeRequestArguments;
import org.eclipse.lsp4j.debug.NextArguments;
import org.eclipse.lsp4j.debug.PauseArguments;
import org.eclipse.lsp4j.debug.ReverseContinueArguments;
import org.eclipse.lsp4j.debug.ScopesArguments;
import org.eclipse.lsp4j.debug.ScopesResponse;
import org.eclipse.lsp4j.debug.SetBreakpointsArguments;
import org.eclipse.lsp4j.debug.SetBreakpointsResponse;
import org.eclipse.lsp4j.debug.SetDataBreakpointsArguments;
import org.eclipse.lsp4j.debug.SetDataBreakpointsResponse;
import org.eclipse.lsp4j.debug.SetExceptionBreakpointsArguments;
import org.eclipse.lsp4j.debug.SetExceptionBreakpointsResponse;
import org.eclipse.lsp4j.debug.SetFunctionBreakpointsArguments;
import org.eclipse.lsp4j.debug.SetFunctionBreakpointsResponse;
import org.eclipse.lsp4j.debug.SetInstructionBreakpointsArguments;
import org.eclipse.lsp4j.debug.SetInstructionBreakpointsResponse;
import org.eclipse.lsp4j.debug.Source;
import org.eclipse.lsp4j.debug.SourceArguments;
import org.eclipse.lsp4j.debug.SourceResponse;
import org.eclipse.lsp4j.debug.StackFrame;
import org.eclipse.lsp4j.debug.StackTraceArguments;
import org.eclipse.lsp4j.debug.StackTraceResponse;
import org.eclipse.lsp4j.debug.StepBackArguments;
import org.eclipse.lsp4j.debug.StepInArguments;
import org.eclipse.lsp4j.debug.StepOutArguments;
import org.eclipse.lsp4j.debug.SteppingGranularity;
import org.eclipse.lsp4j.debug.ThreadsResponse;
import org.eclipse.lsp4j.debug.Variable;
import org.eclipse.lsp4j.debug.VariablesArguments;
import org.eclipse.lsp4j.debug.VariablesArgumentsFilter;
import org.eclipse.lsp4j.debug.VariablesResponse;
import org.eclipse.lsp4j.debug.services.IDebugProtocolClient;
import org.eclipse.lsp4j.debug.services.IDebugProtocolServer;
import org.jspecify.annotations.Nullable;

/** The protocol's requests. Each lane that runs with the chosen invocation is a thread. */
final class Adapter implements IDebugProtocolServer {
  private final Worker worker;
  private final Options options;
  private final BreakpointGroups breakpoints = new BreakpointGroups();
  private @Nullable IDebugProtocolClient client;
  private volatile @Nullable Session session;
  private int firstLine = 1;
  private boolean configured;

  Adapter(Worker worker, Options options) {
    this.worker = worker;
    this.options = options;
  }

  void connect(IDebugProtocolClient remote) {
    client = remote;
  }

  void close() {
    interrupt();
    worker.stopLater();
  }

  private void interrupt() {
    Session running = session;
    if (running != null) {
      running.debugger.pause();
    }
  }

  private Session session() {
    Session launched = session;
    if (launched == null) {
      throw new InvalidInputException("no shader has been launched");
    }
    return launched;
  }

  private <T> CompletableFuture<T> fill(T response, Consumer<T> filler) {
    return worker.answer(() -> {
      filler.accept(response);
      return response;
    });
  }

  @Override
  public CompletableFuture<Capabilities> initialize(InitializeRequestArguments arguments) {
    firstLine = Boolean.FALSE.equals(arguments.getLinesStartAt1()) ? 0 : 1;
    return worker.answer(
        Protocol::capabilities, () -> Objects.requireNonNull(client).initialized());
  }

  @Override
  public CompletableFuture<Void> launch(Map<String, Object> arguments) {
    return worker.act(
        () ->
            session =
                new Session(
                    Objects.requireNonNull(client),
                    new LaunchArguments(arguments),
                    options,
                    breakpoints,
                    firstLine),
        this::beginIfReady);
  }

  @Override
  public CompletableFuture<Void> configurationDone(ConfigurationDoneArguments arguments) {
    return worker.act(() -> configured = true, this::beginIfReady);
  }

  private void beginIfReady() {
    if (configured && session != null) {
      running(() -> session().begin()).run();
    }
  }

  /** Work that comes after its request's answer, and so reports its failure as events. */
  private Runnable running(Runnable work) {
    return () -> {
      try {
        work.run();
      } catch (RuntimeException | OutOfMemoryError e) {
        session().fail(Worker.describe(e));
      }
    };
  }

  @Override
  public CompletableFuture<Void> disconnect(DisconnectArguments arguments) {
    interrupt();
    return worker.act(() -> {}, worker::stopLater);
  }

  @Override
  public CompletableFuture<Void> pause(PauseArguments arguments) {
    interrupt();
    return CompletableFuture.allOf(); // Answered at once: the worker is busy moving.
  }

  private <T> CompletableFuture<T> replace(
      T response,
      BiConsumer<T, Breakpoint[]> setter,
      String group,
      Stream<BreakpointGroups.Request> requests) {
    return fill(
        response, unfilled -> setter.accept(unfilled, breakpoints.replace(group, requests)));
  }

  @Override
  public CompletableFuture<SetBreakpointsResponse> setBreakpoints(
      SetBreakpointsArguments arguments) {
    Source source = arguments.getSource();
    return replace(
        new SetBreakpointsResponse(),
        SetBreakpointsResponse::setBreakpoints,
        BreakpointRequests.group(source),
        each(arguments.getBreakpoints())
            .map(one -> BreakpointRequests.line(source, one, firstLine)));
  }

  @Override
  public CompletableFuture<SetFunctionBreakpointsResponse> setFunctionBreakpoints(
      SetFunctionBreakpointsArguments arguments) {
    return replace(
        new SetFunctionBreakpointsResponse(),
        SetFunctionBreakpointsResponse::setBreakpoints,
        "functions",
        each(arguments.getBreakpoints()).map(BreakpointRequests::function));
  }

  @Override
  public CompletableFuture<SetInstructionBreakpointsResponse> setInstructionBreakpoints(
      SetInstructionBreakpointsArguments arguments) {
    return replace(
        new SetInstructionBreakpointsResponse(),
        SetInstructionBreakpointsResponse::setBreakpoints,
        "instructions",
        each(arguments.getBreakpoints()).map(BreakpointRequests::instruction));
  }

  @Override
  public CompletableFuture<SetExceptionBreakpointsResponse> setExceptionBreakpoints(
      SetExceptionBreakpointsArguments arguments) {
    return replace(
        new SetExceptionBreakpointsResponse(),
        SetExceptionBreakpointsResponse::setBreakpoints,
        "hazards",
        each(arguments.getFilters()).flatMap(BreakpointRequests::hazards));
  }

  @Override
  public CompletableFuture<DataBreakpointInfoResponse> dataBreakpointInfo(
      DataBreakpointInfoArguments arguments) {
    return fill(
        new DataBreakpointInfoResponse(),
        response -> {
          int parent = orZero(arguments.getVariablesReference());
          String path =
              parent == 0 ? arguments.getName() : session().views.path(parent, arguments.getName());
          response.setDataId(path);
          response.setDescription(path);
        });
  }

  @Override
  public CompletableFuture<SetDataBreakpointsResponse> setDataBreakpoints(
      SetDataBreakpointsArguments arguments) {
    return replace(
        new SetDataBreakpointsResponse(),
        SetDataBreakpointsResponse::setBreakpoints,
        "data",
        each(arguments.getBreakpoints()).map(BreakpointRequests::data));
  }

  private Runnable motion(Motion motion, BiFunction<Debugger, Motion, Stop> direction) {
    return running(() ->
        session()
            .move(() -> direction.apply(session().debugger, motion), motion == Motion.CONTINUE));
  }

  private CompletableFuture<Void> step(
      int thread, Motion motion, BiFunction<Debugger, Motion, Stop> direction) {
    return worker.act(() -> session().follow(thread), motion(motion, direction));
  }

  private static Motion by(@Nullable SteppingGranularity granularity, Motion byLine) {
    return granularity == SteppingGranularity.INSTRUCTION ? Motion.INSTRUCTION : byLine;
  }

  @Override
  public CompletableFuture<ContinueResponse> continue_(ContinueArguments arguments) {
    return worker.answer(
        () -> {
          session().follow(arguments.getThreadId());
          ContinueResponse response = new ContinueResponse();
          response.setAllThreadsContinued(true);
          return response;
        },
        motion(Motion.CONTINUE, Debugger::forward));
  }

  @Override
  public CompletableFuture<Void> next(NextArguments arguments) {
    return step(
        arguments.getThreadId(), by(arguments.getGranularity(), Motion.OVER), Debugger::forward);
  }

  @Override
  public CompletableFuture<Void> stepIn(StepInArguments arguments) {
    return step(
        arguments.getThreadId(), by(arguments.getGranularity(), Motion.INTO), Debugger::forward);
  }

  @Override
  public CompletableFuture<Void> stepOut(StepOutArguments arguments) {
    return step(arguments.getThreadId(), Motion.OUT, Debugger::forward);
  }

  @Override
  public CompletableFuture<Void> stepBack(StepBackArguments arguments) {
    return step(
        arguments.getThreadId(), by(arguments.getGranularity(), Motion.OVER), Debugger::backward);
  }

  @Override
  public CompletableFuture<Void> reverseContinue(ReverseContinueArguments arguments) {
    return step(arguments.getThreadId(), Motion.CONTINUE, Debugger::backward);
  }

  @Override
  public CompletableFuture<ThreadsResponse> threads() {
    return fill(
        new ThreadsResponse(),
        response ->
            response.setThreads(
                session == null ? new org.eclipse.lsp4j.debug.Thread[0] : session().threads()));
  }

  @Override
  public CompletableFuture<StackTraceResponse> stackTrace(StackTraceArguments arguments) {
    return fill(
        new StackTraceResponse(),
        response -> {
          session().follow(arguments.getThreadId());
          StackFrame[] all = session().views.stack();
          int levels = orZero(arguments.getLevels());
          response.setTotalFrames(all.length);
          response.setStackFrames(
              each(all)
                  .skip(orZero(arguments.getStartFrame()))
                  .limit(levels > 0 ? levels : all.length)
                  .toArray(StackFrame[]::new));
        });
  }

  @Override
  public CompletableFuture<ScopesResponse> scopes(ScopesArguments arguments) {
    return fill(
        new ScopesResponse(),
        response -> response.setScopes(session().views.scopes(arguments.getFrameId())));
  }

  @Override
  public CompletableFuture<VariablesResponse> variables(VariablesArguments arguments) {
    return fill(
        new VariablesResponse(),
        response ->
            response.setVariables(
                each(session()
                        .views
                        .variables(
                            arguments.getVariablesReference(),
                            orZero(arguments.getStart()),
                            orZero(arguments.getCount())))
                    .filter(variable ->
                        arguments.getFilter() != VariablesArgumentsFilter.NAMED
                            || !variable.getName().startsWith("["))
                    .toArray(Variable[]::new)));
  }

  @Override
  public CompletableFuture<EvaluateResponse> evaluate(EvaluateArguments arguments) {
    return fill(
        new EvaluateResponse(),
        response -> {
          Views views = session().views;
          String text = arguments.getExpression();
          Variable shown =
              views.variable(text, text, views.frame(arguments.getFrameId()).evaluate(text));
          response.setResult(shown.getValue());
          response.setType(shown.getType());
          response.setVariablesReference(shown.getVariablesReference());
          response.setIndexedVariables(shown.getIndexedVariables());
        });
  }

  @Override
  public CompletableFuture<SourceResponse> source(SourceArguments arguments) {
    return fill(
        new SourceResponse(),
        response ->
            response.setContent(
                session()
                    .views
                    .text(
                        arguments.getSource() == null
                                || orZero(arguments.getSource().getSourceReference()) == 0
                            ? arguments.getSourceReference()
                            : arguments.getSource().getSourceReference())));
  }

  @Override
  public CompletableFuture<DisassembleResponse> disassemble(DisassembleArguments arguments) {
    return fill(
        new DisassembleResponse(),
        response ->
            response.setInstructions(
                session()
                    .views
                    .disassemble(
                        Integer.decode(arguments.getMemoryReference())
                            + orZero(arguments.getOffset())
                            + orZero(arguments.getInstructionOffset()),
                        arguments.getInstructionCount())));
  }

  @Override
  public CompletableFuture<ExceptionInfoResponse> exceptionInfo(ExceptionInfoArguments arguments) {
    return fill(
        new ExceptionInfoResponse(),
        response -> {
          response.setExceptionId("shader");
          response.setDescription(session().latest());
          response.setBreakMode(ExceptionBreakMode.ALWAYS);
        });
  }
}
