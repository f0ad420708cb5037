package dev.spirvana.conformance.internal.parse;

import dev.spirvana.conformance.internal.script.Binding;
import dev.spirvana.conformance.internal.script.BufferSpec;
import dev.spirvana.conformance.internal.script.Command;
import dev.spirvana.conformance.internal.script.Comparison;
import dev.spirvana.conformance.internal.script.DataType;
import dev.spirvana.conformance.internal.script.FixedState;
import dev.spirvana.conformance.internal.script.PipelineSpec;
import dev.spirvana.conformance.internal.script.Tolerance;
import dev.spirvana.conformance.internal.script.Values;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.raster.Topology;
import dev.spirvana.source.Stage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads the commands of a VkScript's {@code [test]} section. */
final class VkTestParser {
  private final Tokens tokens;
  private final Declarations declared;
  private final PipelineSpec pipeline;
  private final VkBuffers buffers;
  private final Map<String, Runnable> statements = new HashMap<>();
  private final List<Command> commands = new ArrayList<>();
  private final List<PipelineSpec> snapshots = new ArrayList<>();
  private List<Tolerance> tolerances = List.of();
  private int line;

  VkTestParser(Tokens tokens, Declarations declared, PipelineSpec pipeline) {
    this.tokens = tokens;
    this.declared = declared;
    this.pipeline = pipeline;
    this.buffers = new VkBuffers(pipeline);
    statements.putAll(new StateParser(tokens, pipeline.state).properties());
    statements.put("draw", this::draw);
    statements.put("clear", this::clear);
    statements.put("ssbo", this::ssbo);
    statements.put("uniform", this::uniform);
    statements.put("tolerance", () -> tolerances = Numbers.tolerances(tokens));
    statements.put("probe", () -> probe(false));
    statements.put("relative", this::relativeProbe);
    statements.put("compute", this::compute);
    statements.put("vertex", () -> entryPoint(Stage.VERTEX));
    statements.put("fragment", () -> entryPoint(Stage.FRAGMENT));
    statements.put("geometry", () -> entryPoint(Stage.GEOMETRY));
    statements.put(
        "tessellation",
        () ->
            entryPoint(
                tokens.choose(
                    "a stage",
                    Map.ofEntries(
                        Map.entry("control", Stage.TESSELLATION_CONTROL),
                        Map.entry("evaluation", Stage.TESSELLATION_EVALUATION)))));
  }

  /** Reads one command. */
  void command() {
    line = tokens.line();
    tokens.choose("a command", statements).run();
  }

  /** The commands. A buffer is bound for all of them, whichever first names it. */
  List<Command> finish() {
    buffers.settleSizes();
    Map<Binding.Slot, List<Binding>> bindings = buffers.bindings();
    for (PipelineSpec snapshot : snapshots) {
      snapshot.bindings = bindings;
      snapshot.pushConstants = pipeline.pushConstants;
    }
    return commands;
  }

  /** The pipeline with its present state and entry points. */
  private PipelineSpec snapshot(Stage needed) {
    attached(needed);
    PipelineSpec snapshot = pipeline.derive(pipeline.name, line);
    snapshots.add(snapshot);
    return snapshot;
  }

  private PipelineSpec.Attached attached(Stage stage) {
    PipelineSpec.Attached attached = pipeline.shaders.get(stage);
    if (attached == null) {
      throw new InvalidInputException(
          "this needs a ["
              + stage.label().replace('-', ' ')
              + " shader] section before the [test]");
    }
    return attached;
  }

  private void compute() {
    if (tokens.peek().equals("entrypoint")) {
      entryPoint(Stage.COMPUTE);
    } else {
      commands.add(Runs.compute(tokens, line, snapshot(Stage.COMPUTE), false));
    }
  }

  private void entryPoint(Stage stage) {
    tokens.expect("entrypoint");
    pipeline.shaders.put(
        stage,
        new PipelineSpec.Attached(
            attached(stage).shader(), stage, tokens.word("the entry point's name"), Map.of()));
  }

  private Set<String> modifiers(String... words) {
    Set<String> given = new HashSet<>();
    while (List.of(words).contains(tokens.peek())) {
      given.add(tokens.word("a modifier"));
    }
    return given;
  }

  private Runs.Rectangle rectangle() {
    return new Runs.Rectangle(
        (float) tokens.real("x"),
        (float) tokens.real("y"),
        (float) tokens.real("the width"),
        (float) tokens.real("the height"));
  }

  private void draw() {
    Runs runs = new Runs(line, snapshot(Stage.VERTEX), false);
    if (tokens.choose("a way to draw", Map.of("rect", true, "arrays", false))) {
      Set<String> given = modifiers("ortho", "patch");
      if (given.contains("patch")) {
        runs.pipeline().state.set(FixedState.PATCH_POINTS, 4);
      }
      commands.add(
          runs.rectangle(
              given.contains("ortho") ? rectangle().fromPixels(pipeline) : rectangle(),
              given.contains("patch")));
      return;
    }
    Set<String> given = modifiers("indexed", "instanced");
    if (given.contains("indexed") && pipeline.indices == null) {
      throw new InvalidInputException(
          "an indexed draw needs an [indices] section before the [test]");
    }
    Topology topology = Runs.topology(tokens);
    int first = tokens.natural("the first vertex");
    int count = tokens.natural("the number of vertices");
    int instances =
        given.contains("instanced") && !tokens.atEndOfLine()
            ? tokens.natural("the number of instances")
            : 1;
    commands.add(runs.array(topology, given.contains("indexed"), first, count, 0, instances));
  }

  private List<Double> color(int components) {
    return IntStream.range(0, components)
        .mapToObj(i -> (double) (float) tokens.real("a colour component"))
        .toList();
  }

  private void clear() {
    if (tokens.accept("color")) {
      List<Double> color = color(4);
      commands.add(new Command.SetClear(line, pipeline, values -> values.withColor(color)));
    } else if (tokens.accept("depth")) {
      float depth = (float) tokens.real("a depth");
      commands.add(new Command.SetClear(line, pipeline, values -> values.withDepth(depth)));
    } else if (tokens.accept("stencil")) {
      int stencil = tokens.natural("a stencil value");
      commands.add(new Command.SetClear(line, pipeline, values -> values.withStencil(stencil)));
    } else {
      commands.add(new Command.Clear(line, pipeline));
    }
  }

  /** Takes {@code binding} or {@code set:binding}. */
  private Binding.Slot slot() {
    Tokens parts = new Tokens(tokens.word("a binding").replace(':', ' '));
    int first = parts.natural("a binding");
    Binding.Slot slot =
        parts.atEndOfLine()
            ? new Binding.Slot(0, first)
            : new Binding.Slot(first, parts.natural("a binding"));
    parts.endLine();
    return slot;
  }

  private void ssbo() {
    BufferSpec buffer = buffers.at(slot(), line);
    if (tokens.accept("subdata")) {
      write(buffer, false);
    } else {
      buffers.reserveElements(buffer, tokens.natural("subdata or a size"));
    }
  }

  private void uniform() {
    boolean block = tokens.accept("ubo");
    write(block ? buffers.at(slot(), line) : buffers.pushConstants(line), block);
  }

  private void write(BufferSpec buffer, boolean std140) {
    DataType type = VkTypes.named(tokens.word("a data type"), std140);
    int offset = tokens.natural("a byte offset");
    Values values = Numbers.values(tokens, type, () -> !tokens.atEndOfLine());
    if (values.count() == 0) {
      throw tokens.unexpected("the numbers to store");
    }
    buffers.use(buffer, type, offset + (long) values.elements() * type.stride());
    commands.add(new Command.Write(line, buffer, offset, values));
  }

  private void relativeProbe() {
    tokens.expect("probe");
    probe(true);
  }

  private void probe(boolean relative) {
    if (!relative && tokens.accept("ssbo")) {
      probeBuffer();
      return;
    }
    boolean all = tokens.accept("all");
    boolean rectangle = !all && tokens.accept("rect");
    int components = tokens.choose("the components", Map.of("rgb", 3, "rgba", 4));
    float across = relative ? pipeline.width : 1;
    float down = relative ? pipeline.height : 1;
    int x = all ? 0 : pixels("x", across);
    int y = all ? 0 : pixels("y", down);
    int width = all ? pipeline.width : rectangle ? pixels("the width", across) : 1;
    int height = all ? pipeline.height : rectangle ? pixels("the height", down) : 1;
    commands.add(
        new Command.ExpectPixels(
            line, declared.defaultTarget(1), x, y, width, height, color(components), tolerances));
  }

  private int pixels(String what, float scale) {
    return (int) ((float) tokens.real(what) * scale);
  }

  private void probeBuffer() {
    DataType type = VkTypes.named(tokens.word("a data type"), false);
    BufferSpec buffer = buffers.existing(slot());
    buffers.use(buffer, type, 0);
    int offset = tokens.natural("a byte offset");
    boolean fuzzy = tokens.accept("~=");
    Comparison comparison =
        fuzzy
            ? Comparison.EQ
            : tokens.choose(
                "~= or a comparison",
                Arrays.stream(Comparison.values())
                    .collect(Collectors.toMap(Comparison::symbol, c -> c)));
    commands.add(
        new Command.ExpectValues(
            line,
            buffer,
            offset,
            comparison,
            Numbers.expected(tokens, type),
            fuzzy ? tolerances : List.of()));
  }
}
