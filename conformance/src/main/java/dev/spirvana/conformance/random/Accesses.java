package dev.spirvana.conformance.random;

import java.util.List;

/** Writes one function's loads, stores and atomics, none of which races with another invocation. */
final class Accesses {
  /** The words of the output that belong to each invocation. */
  static final int CELLS = 8;

  /** The words that are updated by each kind of commutative atomic. */
  private static final int COUNTERS_EACH = 4;

  private static final List<String> ATOMICS =
      List.of("AtomicIAdd", "AtomicUMax", "AtomicSMin", "AtomicXor", "AtomicOr");
  static final int COUNTERS = COUNTERS_EACH * ATOMICS.size();

  /** The lengths of the private arrays that the module declares. */
  static final List<Integer> LENGTHS = List.of(3, 12, 70);

  private final Assembly out;
  private final Features features;
  private final Expressions values;
  private final String local;
  private final int localLength;
  private final String scalar;
  private final String invocation;
  private final String index;

  /** Declares the function's variables, so it is made at the start of the first block. */
  Accesses(Assembly out, Features features, Expressions values) {
    this.out = out;
    this.features = features;
    this.values = values;
    this.localLength = out.pick(LENGTHS);
    this.local =
        out.value("Function_array" + localLength, "Variable", "Function", "%zeros" + localLength);
    this.scalar = out.value("Function_uint", "Variable", "Function", out.uint(1));
    this.invocation = first("%globalId");
    this.index = out.value("uint", "Load", "%localIndex");
  }

  /** The x of a built-in vector. */
  String first(String builtIn) {
    return out.value("uint", "CompositeExtract", out.value("uvec3", "Load", builtIn), "0");
  }

  String invocation() {
    return invocation;
  }

  /** A variable to pass by pointer. */
  String scalar() {
    return scalar;
  }

  String load(boolean uniform) {
    if (uniform) {
      return read(
          element(
              "%input",
              out.oneIn(2)
                  ? out.uint(out.below(16))
                  : values.below(RandomShader.INPUT_WORDS, true)));
    }
    return read(
        switch (out.below(6)) {
          case 0 -> element("%input", values.below(RandomShader.INPUT_WORDS + 8, false));
          case 1, 2 ->
              element("%input", out.value("uint", "IAdd", invocation, values.below(40, true)));
          case 3 -> features.effects() ? cell(anyIndex(CELLS)) : scalar;
          default -> variable();
        });
  }

  void store(String value) {
    switch (features.effects() ? out.below(7) : 0) {
      case 0, 1, 2 -> out.effect("Store", variable(), value);
      case 3 -> out.effect("Store", cell(anyIndex(CELLS)), value);
      case 4 -> out.effect("Store", scalar, atomic("AtomicExchange", cell(anyIndex(CELLS)), value));
      case 5 -> {
        String pointer =
            out.value("StorageBuffer_uchar", "AccessChain", "%bytes", out.uint(0), invocation);
        out.effect("Store", pointer, out.value("uchar", "UConvert", value));
      }
      default -> {
        int kind = out.below(ATOMICS.size());
        String at =
            out.value("uint", "IAdd", anyIndex(COUNTERS_EACH), out.uint(kind * COUNTERS_EACH));
        var _ = atomic(ATOMICS.get(kind), element("%counters", at), value);
      }
    }
  }

  /** Gives what another invocation of the workgroup passes. All of them must be here. */
  String exchange(String value) {
    out.effect("Store", out.value("Workgroup_uint", "AccessChain", "%shared", index), value);
    barrier();
    String other = anyIndex(features.workgroupSize());
    String received = read(out.value("Workgroup_uint", "AccessChain", "%shared", other));
    barrier();
    return received;
  }

  /** Adds a value to one of the invocation's words of the output. */
  void report(int number, String value) {
    String cell = cell(out.uint(number % CELLS));
    String earlier = out.value("uint", "IMul", read(cell), out.uint(31));
    out.effect("Store", cell, out.value("uint", "IAdd", earlier, value));
  }

  private void barrier() {
    out.effect("ControlBarrier", out.uint(2), out.uint(2), out.uint(0x108));
  }

  private String atomic(String op, String pointer, String value) {
    return out.value("uint", op, pointer, out.uint(1), out.uint(0), value);
  }

  private String variable() {
    int length = out.pick(LENGTHS);
    return switch (out.below(5)) {
      case 0 -> scalar;
      case 1 -> out.value("Private_uint", "AccessChain", "%private" + length, anyIndex(length));
      case 2 -> out.value("Private_uint", "AccessChain", "%table", anyIndex(3), anyIndex(4));
      default -> out.value("Function_uint", "AccessChain", local, anyIndex(localLength));
    };
  }

  private String anyIndex(int length) {
    return out.oneIn(3) ? out.uint(out.below(length)) : values.below(length, out.oneIn(3));
  }

  private String cell(String number) {
    boolean interleaved = features.functions() % 2 == 0;
    String row =
        interleaved
            ? out.value("uint", "IMul", invocation, out.uint(CELLS))
            : out.value("uint", "IMul", number, out.uint(RandomShader.MOST_INVOCATIONS));
    return element("%output", out.value("uint", "IAdd", row, interleaved ? number : invocation));
  }

  private String element(String buffer, String at) {
    return out.value("StorageBuffer_uint", "AccessChain", buffer, out.uint(0), at);
  }

  private String read(String pointer) {
    return out.value("uint", "Load", pointer);
  }
}
