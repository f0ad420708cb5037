package dev.spirvana.internal.jobs;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Region;
import dev.spirvana.device.Device;
import dev.spirvana.device.Prepared;
import dev.spirvana.error.UnsupportedFeatureException;
import dev.spirvana.internal.values.Assignment;
import dev.spirvana.internal.values.Decoder;
import dev.spirvana.internal.values.Values;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.model.Type;
import dev.spirvana.model.Variable;
import dev.spirvana.program.Bindings;
import dev.spirvana.program.Linkage;
import dev.spirvana.program.Program;
import dev.spirvana.source.FunctionSignature;
import dev.spirvana.source.SourceCompiler;
import dev.spirvana.spirv.Capability;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import dev.spirvana.spirv.StorageClass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * One overload of a source's function, with the values of the uniforms around it. Threads may share
 * it.
 */
public final class Call {
  /** The name of the returned value among the results. */
  public static final String RETURN = "return";

  private final FunctionSignature signature;
  private final Values values;
  private final List<FunctionSignature.Parameter> inputs = new ArrayList<>();
  private final List<Variable> arguments = new ArrayList<>();
  private final Map<String, Variable> results = new LinkedHashMap<>();

  /** {@code values} are for the module that {@link SourceCompiler#compileCall} makes. */
  public Call(FunctionSignature signature, Values values) {
    this.signature = signature;
    this.values = LoneRun.withBuiltIns(values, 0, 0);
    if (signature.returnsValue()) {
      results.put(RETURN, variable(FunctionSignature.RESULT_VARIABLE));
    }
    for (int i = 0; i < signature.parameters().size(); i++) {
      FunctionSignature.Parameter parameter = signature.parameters().get(i);
      Variable variable = variable(FunctionSignature.argumentVariable(i));
      if (parameter.direction() != FunctionSignature.Direction.OUT) {
        inputs.add(parameter);
        arguments.add(variable);
      }
      if (parameter.direction() != FunctionSignature.Direction.IN) {
        results.put(parameter.name(), variable);
      }
    }
  }

  private Variable variable(String name) {
    return values.entry().module().variables().stream()
        .filter(variable -> variable.name().equals(name))
        .findFirst()
        .orElseThrow(
            () -> new UnsupportedFeatureException(place() + " cannot be called from outside"));
  }

  /** The function's file, line and name, for a message. */
  public String place() {
    return signature.file() + ":" + signature.line() + ": " + signature.name();
  }

  public FunctionSignature signature() {
    return signature;
  }

  /** The types of the {@code in} and {@code inout} parameters. */
  public List<Type> argumentTypes() {
    return arguments.stream().map(Variable::type).toList();
  }

  /** The types of the returned value, and of the {@code out} and {@code inout} parameters. */
  public List<Type> resultTypes() {
    return results.values().stream().map(Variable::type).toList();
  }

  /** Checks plain arguments, and gives the job that makes the call with them. */
  public Supplier<Outcome> with(Device device, List<?> given) {
    Values all = values;
    IntStream.Builder words = IntStream.builder();
    for (int i = 0; i < given.size(); i++) {
      Variable argument = arguments.get(i);
      Assignment.Origin origin = new Assignment.Place(place());
      if (argument.isResource()) {
        all = all.with(List.of(new Assignment(argument.name(), given.get(i), origin)));
      } else {
        Arrays.stream(
                values.words(
                    argument.type(), new Assignment(inputs.get(i).name(), given.get(i), origin)))
            .forEach(words);
      }
    }
    Values bound = all;
    int[] packed = words.build().toArray();
    return () -> run(device, bound, packed);
  }

  private Outcome run(Device device, Values bound, int[] words) {
    List<String> printed = new ArrayList<>();
    Session session = open(device, bound, printed::add, 1);
    try (Prepared.Lease lease = session.lease()) {
      System.arraycopy(
          words, 0, lease.batch().parameters(), 0, Math.min(words.length, Batch.PARAMETERS));
      lease.batch().setRegion(CallHarness.OVERFLOW, Region.local(words));
      lease.run(Batch.SUBGROUP);
    }
    Decoder decoder = new Decoder(bound.entry().module(), session.bindings(), false);
    Map<String, Object> outputs = new LinkedHashMap<>();
    int at = 0;
    for (Map.Entry<String, Variable> result : results.entrySet()) {
      outputs.put(result.getKey(), decoder.words(result.getValue().type(), session.results(), at));
      at += result.getValue().type().words();
    }
    return new Outcome(
        bound.variant(),
        session.bindings(),
        outputs,
        session.results()[at] != 0,
        printed,
        List.of());
  }

  /** A batch that makes the call whenever it runs, with its parameters as the arguments' words. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Session(Prepared.Lease lease, Bindings bindings, int[] results) {}

  /** A session for a great many calls. */
  public Session keep(Device device) {
    return open(device, values, line -> {}, Integer.MAX_VALUE);
  }

  private Session open(Device device, Values bound, Consumer<String> messages, long calls) {
    EntryPoint entry = bound.entry();
    Bindings bindings = bound.bind(variable -> false);
    Linkage linkage = new Linkage(entry, bindings);
    List<Variable> outputs = List.copyOf(results.values());
    CallHarness harness =
        new CallHarness(
            arguments.stream().filter(argument -> !argument.isResource()).toList(),
            outputs,
            linkage.signature().needsQuads() || hasSideEffects(entry));
    Prepared prepared = device.prepare(new Program(entry, linkage.signature(), harness));
    prepared.executable().expect(calls);
    Session session =
        new Session(
            prepared.lease(linkage, messages),
            bindings,
            new int[InputTable.start(outputs, null) + 1]);
    session.lease().batch().setRegion(InputTable.REGION, InputTable.fill(bound, 0));
    session.lease().batch().setRegion(CallHarness.RESULTS, Region.local(session.results()));
    return session;
  }

  private static boolean hasSideEffects(EntryPoint entry) {
    return entry.variables().stream()
            .anyMatch(variable ->
                entry.uses(variable)
                    && (variable.isWritableResource()
                        || variable.storage() == StorageClass.Workgroup))
        || entry.module().binary().instructions().stream().anyMatch(Call::allowsSideEffects);
  }

  private static boolean allowsSideEffects(Instruction in) {
    return in.op() == Op.ExtInstImport
        ? in.string(0).equals(ShaderModule.DEBUG_PRINTF)
        : in.op() == Op.Capability
            && in.operand(0) == Capability.PhysicalStorageBufferAddresses.code();
  }
}
