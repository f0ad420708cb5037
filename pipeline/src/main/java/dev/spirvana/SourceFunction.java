package dev.spirvana;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.internal.jobs.Call;
import dev.spirvana.internal.jobs.Outcome;
import dev.spirvana.internal.values.Plain;
import dev.spirvana.internal.values.Suggestion;
import dev.spirvana.model.Type;
import dev.spirvana.source.FunctionSignature;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A function of a shader's source, with its overloads. Arguments are values as {@link Shader#set}
 * takes them, one for each {@code in} and {@code inout} parameter. Threads may share it.
 */
public final class SourceFunction {
  private final Shader shader;
  private final List<FunctionSignature> overloads;
  private final Map<FunctionSignature, Call> calls = new ConcurrentHashMap<>();

  SourceFunction(Shader shader, String name) {
    this.shader = shader;
    String wanted = name.replace(" ", "");
    this.overloads =
        shader.functions().stream()
            .filter(function -> function.name().equals(wanted) || spell(function).equals(wanted))
            .toList();
    if (overloads.isEmpty()) {
      List<String> known =
          shader.functions().stream()
              .map(function -> name.contains("(") ? spell(function) : function.name())
              .distinct()
              .toList();
      throw new InvalidInputException(
          shader.name()
              + ": there is no function '"
              + name
              + "'. "
              + Suggestion.among(known, wanted));
    }
  }

  private static String spell(FunctionSignature function) {
    return function.parameters().stream()
        .map(FunctionSignature.Parameter::type)
        .collect(Collectors.joining(",", function.name() + "(", ")"));
  }

  public List<FunctionSignature> overloads() {
    return overloads;
  }

  /** Calls the overload that the arguments fit, and gives what it returns. */
  public Value call(Object... arguments) {
    Result result = run(arguments);
    Value returned = result.values().get(Call.RETURN);
    if (returned == null || result.discarded()) {
      throw new InvalidInputException(
          shader.name()
              + ": "
              + overloads.get(0).name()
              + (returned == null ? " returns nothing" : " discarded the fragment")
              + ". Use run() in place of call()");
    }
    return new Value(overloads.get(0).name() + "()", returned.toJava(), null);
  }

  /**
   * Like {@link #call}, with all that the call gave: {@code return}, {@code out} parameters by
   * name, and resources.
   */
  public Result run(Object... arguments) {
    List<?> given = (List<?>) Plain.of(arguments);
    List<FunctionSignature> candidates =
        overloads.stream().filter(function -> arity(function) == given.size()).toList();
    Map<FunctionSignature, Supplier<Outcome>> best = new LinkedHashMap<>();
    long bestScore = -1;
    for (FunctionSignature function : candidates) {
      Call call = call(function);
      try {
        Supplier<Outcome> job = call.with(shader.device(), given);
        long score =
            IntStream.range(0, given.size())
                .map(i -> likeness(call.argumentTypes().get(i), given.get(i)))
                .sum();
        if (score > bestScore) {
          best.clear();
          bestScore = score;
        }
        if (score == bestScore) {
          best.put(function, job);
        }
      } catch (InvalidInputException misfit) {
        if (candidates.size() == 1) {
          throw misfit;
        }
      }
    }
    if (best.size() != 1) {
      throw best.isEmpty()
          ? failure("these arguments fit none of", overloads)
          : ambiguous(best.keySet());
    }
    return new Result(best.values().iterator().next().get());
  }

  private Call call(FunctionSignature function) {
    return calls.computeIfAbsent(function, shader::call);
  }

  private static long arity(FunctionSignature function) {
    return function.parameters().stream()
        .filter(parameter -> parameter.direction() != FunctionSignature.Direction.OUT)
        .count();
  }

  /**
   * How well a value's Java type matches a type that it fits. A Java double is first of all a
   * {@code float}.
   */
  private static int likeness(Type type, Object value) {
    if (type.length() > 0 && !(type instanceof Type.Struct) && value instanceof List<?> list) {
      return likeness(type.child(0), list.get(0));
    } else if (type instanceof Type.Scalar scalar) {
      Type.Kind kind =
          value instanceof Boolean
              ? Type.Kind.BOOL
              : value instanceof Float || value instanceof Double
                  ? Type.Kind.FLOAT
                  : Type.Kind.SINT;
      return (scalar.kind() == kind ? 4 : scalar.kind() == Type.Kind.BOOL ? 0 : 2)
          + (scalar.width() == 32 ? 1 : 0);
    }
    return 0;
  }

  /** The fastest way to call it again and again, on one thread. There must be only one overload. */
  public FastCall fast() {
    if (overloads.size() > 1) {
      throw ambiguous(overloads);
    }
    return new FastCall(call(overloads.get(0)), shader.device());
  }

  private InvalidInputException ambiguous(Collection<FunctionSignature> functions) {
    return failure(
        "name the overload, as in '" + spell(functions.iterator().next()) + "'. It could be any of",
        functions);
  }

  private InvalidInputException failure(String cause, Collection<FunctionSignature> functions) {
    return new InvalidInputException(
        shader.name()
            + ": "
            + cause
            + functions.stream()
                .map(function -> "\n  " + function)
                .collect(Collectors.joining("", ":", "")));
  }
}
