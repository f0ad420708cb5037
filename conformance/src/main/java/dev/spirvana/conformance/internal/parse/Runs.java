package dev.spirvana.conformance.internal.parse;

import dev.spirvana.conformance.internal.script.BufferSpec;
import dev.spirvana.conformance.internal.script.Command;
import dev.spirvana.conformance.internal.script.DataType;
import dev.spirvana.conformance.internal.script.PipelineSpec;
import dev.spirvana.raster.Topology;
import dev.spirvana.resource.Format;
import java.util.Locale;
import java.util.Map;

/** Makes the commands that run a pipeline, with the vertices of rectangles and grids. */
record Runs(int line, PipelineSpec pipeline, boolean timed) {
  /** The most cells along one side of a grid. */
  static final int MAX_CELLS = 4096;

  private static final DataType CORNER = DataType.of(Format.R32G32_SFLOAT);

  /** For each vertex, whether it is on the right and whether it is at the bottom. */
  private static final int[] STRIP = {0, 1, 0, 0, 1, 1, 1, 0};

  private static final int[] CELL = {1, 1, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0};

  private static final Map<String, String> OPENGL_TOPOLOGIES =
      Map.ofEntries(
          Map.entry("POINTS", "POINT_LIST"),
          Map.entry("LINES", "LINE_LIST"),
          Map.entry("TRIANGLES", "TRIANGLE_LIST"),
          Map.entry("PATCHES", "PATCH_LIST"));

  /** A rectangle, in clip space unless it has yet to go through {@link #fromPixels}. */
  record Rectangle(float x, float y, float width, float height) {
    Rectangle fromPixels(PipelineSpec pipeline) {
      return new Rectangle(
          x / pipeline.width * 2 - 1,
          y / pipeline.height * 2 - 1,
          width / pipeline.width * 2,
          height / pipeline.height * 2);
    }
  }

  /** Takes the three numbers of workgroups. */
  static Command compute(Tokens tokens, int line, PipelineSpec pipeline, boolean timed) {
    String what = "the number of workgroups";
    return new Command.Compute(
        line, pipeline, timed, tokens.natural(what), tokens.natural(what), tokens.natural(what));
  }

  /** Takes Vulkan's name of a topology, or OpenGL's. */
  static Topology topology(Tokens tokens) {
    if (!tokens.peek().startsWith("GL_")) {
      return tokens.constant("a topology", Topology.class, "VK_PRIMITIVE_TOPOLOGY_");
    }
    String name = tokens.word("a topology").substring("GL_".length());
    String plain = name.replace("_ADJACENCY", "");
    return topology(
        new Tokens(
            OPENGL_TOPOLOGIES.getOrDefault(plain, plain).toLowerCase(Locale.ROOT)
                + (name.equals(plain) ? "" : "_with_adjacency")));
  }

  Command array(
      Topology topology, boolean indexed, int first, int count, int firstInstance, int instances) {
    return new Command.Draw(
        line,
        pipeline,
        timed,
        topology,
        indexed,
        first,
        count,
        firstInstance,
        instances,
        pipeline.vertices);
  }

  Command rectangle(Rectangle area, boolean patch) {
    return cells(area, 1, 1, STRIP, patch ? Topology.PATCH_LIST : Topology.TRIANGLE_STRIP);
  }

  Command grid(Rectangle area, int columns, int rows) {
    return cells(area, columns, rows, CELL, Topology.TRIANGLE_LIST);
  }

  private Command cells(Rectangle area, int columns, int rows, int[] corners, Topology topology) {
    BufferSpec vertices = new BufferSpec("the drawn area's vertices", line, CORNER);
    vertices.setCount(columns * rows * corners.length / 2);
    vertices.setContents(buffer -> {
      float width = area.width() / columns;
      float height = area.height() / rows;
      int[] words = buffer.words();
      for (int at = 0; at < words.length; at += 2) {
        int cell = at / corners.length;
        int column = cell % columns + corners[at % corners.length];
        int row = cell / columns + corners[at % corners.length + 1];
        words[at] = Float.floatToRawIntBits(area.x() + width * column);
        words[at + 1] = Float.floatToRawIntBits(area.y() + height * row);
      }
    });
    return new Command.Draw(
        line,
        pipeline,
        timed,
        topology,
        false,
        0,
        vertices.count(),
        0,
        1,
        Map.of(0, PipelineSpec.VertexData.of(vertices)));
  }
}
