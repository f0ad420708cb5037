package dev.spirvana.conformance.internal.parse;

import dev.spirvana.conformance.internal.script.BufferSpec;
import dev.spirvana.conformance.internal.script.ClearValues;
import dev.spirvana.conformance.internal.script.Command;
import dev.spirvana.conformance.internal.script.Comparison;
import dev.spirvana.conformance.internal.script.PipelineSpec;
import dev.spirvana.conformance.internal.script.Tolerance;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.raster.Topology;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the AmberScript commands that do something, as opposed to declaring something. */
final class CommandParser {
  private final Tokens tokens;
  private final Declarations declared;
  private final Map<String, Supplier<Command>> repeatable;

  CommandParser(Tokens tokens, Declarations declared) {
    this.tokens = tokens;
    this.declared = declared;
    this.repeatable =
        Map.of(
            "RUN", this::run,
            "CLEAR", () -> new Command.Clear(tokens.line(), graphicsPipeline()),
            "CLEAR_COLOR", () -> setClear(() -> color(4), ClearValues::withColor),
            "CLEAR_DEPTH",
                () -> setClear(() -> (float) tokens.real("a depth"), ClearValues::withDepth),
            "CLEAR_STENCIL",
                () ->
                    setClear(
                        () -> tokens.integer("a stencil value", 0, 255), ClearValues::withStencil),
            "COPY", this::copy,
            "EXPECT", this::expect);
  }

  /** For each keyword, what reads the rest of its command. */
  Map<String, Supplier<Command>> commands() {
    Map<String, Supplier<Command>> all = new HashMap<>(repeatable);
    all.put("REPEAT", this::repeat);
    return all;
  }

  private Command repeat() {
    int line = tokens.line();
    int count = tokens.integer("a count", 1, Integer.MAX_VALUE);
    tokens.endLine();
    List<Command> body = new ArrayList<>();
    while (tokens.inBlock("REPEAT")) {
      body.add(tokens.choose("END or a command that can be repeated", repeatable).get());
      tokens.endLine();
    }
    return new Command.Repeat(line, count, List.copyOf(body));
  }

  private BufferSpec buffer() {
    return tokens.choose("a buffer", declared.buffers);
  }

  private PipelineSpec graphicsPipeline() {
    PipelineSpec pipeline = tokens.choose("a pipeline", declared.pipelines);
    if (!pipeline.graphics) {
      throw new InvalidInputException(
          Tokens.quote(pipeline.name) + " is a compute pipeline, and has nothing to clear");
    }
    return pipeline;
  }

  private <T> Command setClear(Supplier<T> reader, BiFunction<ClearValues, T, ClearValues> with) {
    int line = tokens.line();
    PipelineSpec pipeline = graphicsPipeline();
    T value = reader.get();
    return new Command.SetClear(line, pipeline, values -> with.apply(values, value));
  }

  private List<Double> color(int components) {
    return IntStream.range(0, components)
        .mapToObj(i -> (double) (tokens.integer("a colour component", 0, 255) / 255f))
        .toList();
  }

  private Command copy() {
    int line = tokens.line();
    BufferSpec from = buffer();
    tokens.expect("TO");
    BufferSpec to = buffer();
    if (from.equals(to)) {
      throw new InvalidInputException("cannot COPY " + Tokens.quote(from.name()) + " to itself");
    }
    return new Command.Copy(line, from, to);
  }

  private Command run() {
    int line = tokens.line();
    boolean timed = tokens.accept("TIMED_EXECUTION");
    PipelineSpec pipeline = tokens.choose("a pipeline", declared.pipelines);
    if (!pipeline.graphics) {
      return Runs.compute(tokens, line, pipeline, timed);
    }
    Runs runs = new Runs(line, pipeline, timed);
    Map<String, Supplier<Command>> draws =
        Map.ofEntries(
            Map.entry("DRAW_RECT", () -> rectangle(runs, pipeline)),
            Map.entry("DRAW_GRID", () -> grid(runs, pipeline)),
            Map.entry("DRAW_ARRAY", () -> array(runs, pipeline)));
    return tokens.choose("a way to draw", draws).get();
  }

  private Runs.Rectangle area(PipelineSpec pipeline) {
    tokens.expect("POS");
    float x = (float) tokens.real("x");
    float y = (float) tokens.real("y");
    tokens.expect("SIZE");
    return new Runs.Rectangle(
            x, y, (float) tokens.real("the width"), (float) tokens.real("the height"))
        .fromPixels(pipeline);
  }

  private Command rectangle(Runs runs, PipelineSpec pipeline) {
    if (pipeline.vertices.size() > 1) {
      throw new InvalidInputException(
          "DRAW_RECT makes its own vertices, so the pipeline cannot have several VERTEX_DATA; use DRAW_ARRAY");
    }
    return runs.rectangle(area(pipeline), false);
  }

  private Command grid(Runs runs, PipelineSpec pipeline) {
    if (!pipeline.vertices.isEmpty()) {
      throw new InvalidInputException(
          "DRAW_GRID makes its own vertices, so the pipeline cannot have VERTEX_DATA; use DRAW_ARRAY");
    }
    Runs.Rectangle area = area(pipeline);
    tokens.expect("CELLS");
    return runs.grid(
        area,
        tokens.integer("the columns", 0, Runs.MAX_CELLS),
        tokens.integer("the rows", 0, Runs.MAX_CELLS));
  }

  private Command array(Runs runs, PipelineSpec pipeline) {
    boolean indexed = tokens.accept("INDEXED");
    tokens.expect("AS");
    Topology topology = Runs.topology(tokens);
    Map<String, Integer> given = new HashMap<>();
    while (!tokens.atEndOfLine()) {
      if (tokens.accept("INDEXED")) {
        indexed = true;
      } else {
        String option = tokens.peek();
        int least =
            tokens.choose(
                "INDEXED or an option",
                Map.of("START_IDX", 0, "COUNT", 1, "START_INSTANCE", 0, "INSTANCE_COUNT", 1));
        given.put(option, tokens.integer(option, least, Integer.MAX_VALUE));
      }
    }
    int first = given.getOrDefault("START_IDX", 0);
    int count = vertexCount(pipeline, indexed, first, given.get("COUNT"));
    return runs.array(
        topology,
        indexed,
        first,
        count,
        given.getOrDefault("START_INSTANCE", 0),
        given.getOrDefault("INSTANCE_COUNT", 1));
  }

  /** The count as given, if some buffer is that long, or else the rest of the first one. */
  private static int vertexCount(
      PipelineSpec pipeline, boolean indexed, int first, @Nullable Integer given) {
    Stream<BufferSpec> buffers =
        indexed
            ? Stream.ofNullable(pipeline.indices)
            : pipeline.vertices.values().stream()
                .filter(data -> !data.perInstance())
                .map(PipelineSpec.VertexData::buffer);
    List<Integer> lengths = buffers.map(BufferSpec::count).toList();
    if (lengths.isEmpty()) {
      if (indexed || given == null) {
        throw new InvalidInputException(
            indexed
                ? "an INDEXED draw needs INDEX_DATA"
                : "DRAW_ARRAY needs VERTEX_DATA or a COUNT");
      }
      return given;
    }
    int count = given != null ? given : lengths.get(0) - first;
    int longest = Collections.max(lengths);
    if (count < 0 || count > longest - first) {
      throw new InvalidInputException(
          "START_IDX and COUNT reach past the %d elements of the %s"
              .formatted(longest, indexed ? "INDEX_DATA" : "VERTEX_DATA"));
    }
    return count;
  }

  private Command expect() {
    int line = tokens.line();
    BufferSpec buffer = buffer();
    if (!tokens.accept("IDX")) {
      Command.ExpectAlike.Measure measure =
          tokens.constant("IDX or a comparison of buffers", Command.ExpectAlike.Measure.class, "");
      BufferSpec other = buffer();
      if (measure == Command.ExpectAlike.Measure.EQ_BUFFER) {
        return new Command.ExpectAlike(line, buffer, other, measure, 0);
      }
      tokens.expect("TOLERANCE");
      return new Command.ExpectAlike(
          line, buffer, other, measure, (float) tokens.real("a tolerance"));
    }
    int x = tokens.natural("a byte offset or x");
    return tokens.atNumber() ? expectPixels(line, buffer, x) : expectValues(line, buffer, x);
  }

  private Command expectPixels(int line, BufferSpec buffer, int x) {
    int y = tokens.natural("y");
    tokens.expect("SIZE");
    int width = tokens.integer("the width", 1, Integer.MAX_VALUE);
    int height = tokens.integer("the height", 1, Integer.MAX_VALUE);
    List<Double> color = color(tokens.choose("a comparison", Map.of("EQ_RGB", 3, "EQ_RGBA", 4)));
    return new Command.ExpectPixels(line, buffer, x, y, width, height, color, tolerances());
  }

  private Command expectValues(int line, BufferSpec buffer, int offset) {
    List<Tolerance> tolerances = tolerances();
    Comparison comparison = tokens.constant("a comparison", Comparison.class, "");
    if (!tolerances.isEmpty() && comparison != Comparison.EQ) {
      throw new InvalidInputException("a TOLERANCE goes only with EQ");
    }
    return new Command.ExpectValues(
        line, buffer, offset, comparison, Numbers.expected(tokens, buffer.type()), tolerances);
  }

  private List<Tolerance> tolerances() {
    return tokens.accept("TOLERANCE") ? Numbers.tolerances(tokens) : List.of();
  }
}
