package dev.spirvana;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.raster.Draw;
import dev.spirvana.raster.Topology;
import dev.spirvana.resource.Buffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Vertices with attributes by name, and perhaps indices. Immutable.
 *
 * <pre>{@code
 * Mesh quad = Mesh.triangles().with("position", 2, -1, -1, 1, -1, 1, 1, -1, 1).withIndices(0, 1, 2, 0, 2, 3);
 * }</pre>
 */
public final class Mesh {
  /** The values of one attribute, as 32-bit words. */
  record Attribute(Buffer buffer, int components, boolean floats, boolean perInstance) {}

  private final Topology topology;
  private final Map<String, Attribute> attributes;
  private final int vertices;

  /** Null until it is given or an attribute tells it; one is then drawn. */
  private final @Nullable Integer instances;

  private final Draw.@Nullable Indices indices;
  private final int largestIndex;

  private Mesh(
      Topology topology,
      Map<String, Attribute> attributes,
      int vertices,
      @Nullable Integer instances,
      Draw.@Nullable Indices indices,
      int largestIndex) {
    this.topology = topology;
    this.attributes = attributes;
    this.vertices = vertices;
    this.instances = instances;
    this.indices = indices;
    this.largestIndex = largestIndex;
  }

  /** A list of triangles, yet to get its attributes. */
  public static Mesh triangles() {
    return of(Topology.TRIANGLE_LIST);
  }

  public static Mesh of(Topology topology) {
    return of(topology, 0);
  }

  /** So many vertices, for a shader that needs only their indices. */
  public static Mesh of(Topology topology, int vertices) {
    return new Mesh(topology, Map.of(), vertices, null, null, -1);
  }

  /**
   * Adds an attribute of floats.
   *
   * @param name a vertex shader's input, or {@code location:N}
   * @param components for each vertex. A vector that has more gets 0, and 1 for its fourth
   */
  public Mesh with(String name, int components, float... values) {
    return with(name, components, bits(values), true, false);
  }

  /** Like {@link #with(String, int, float...)}, for an attribute of integers. */
  public Mesh withIntegers(String name, int components, int... values) {
    return with(name, components, values, false, false);
  }

  /** Like {@link #with(String, int, float...)}, with a value for each instance that is drawn. */
  public Mesh withPerInstance(String name, int components, float... values) {
    return with(name, components, bits(values), true, true);
  }

  /** The same vertices, drawn so many times: {@code gl_InstanceIndex} tells them apart. */
  public Mesh withInstances(int count) {
    for (Map.Entry<String, Attribute> named : attributes.entrySet()) {
      Attribute attribute = named.getValue();
      int held = attribute.buffer().size() / 4 / attribute.components();
      if (attribute.perInstance() && held < count) {
        throw new InvalidInputException(
            "attribute '%s' has values for %d instances, not %d"
                .formatted(named.getKey(), held, count));
      }
    }
    return new Mesh(topology, attributes, vertices, count, indices, largestIndex);
  }

  private static int[] bits(float[] values) {
    return IntStream.range(0, values.length).map(i -> Float.floatToRawIntBits(values[i])).toArray();
  }

  private Mesh with(String name, int components, int[] words, boolean floats, boolean perInstance) {
    Integer known = perInstance ? instances : vertices > 0 ? Integer.valueOf(vertices) : null;
    if (components < 1
        || words.length % components != 0
        || (known != null && words.length / components != known)) {
      String each = perInstance ? "instance" : "vertex";
      String all = "of " + known + (perInstance ? " instances" : " vertices");
      throw new InvalidInputException(
          "attribute '%s' has %d numbers, which is not %d for each %s"
              .formatted(name, words.length, components, known == null ? each : all));
    }
    Buffer buffer = new Buffer(4L * words.length);
    System.arraycopy(words, 0, buffer.words(), 0, words.length);
    Map<String, Attribute> more = new LinkedHashMap<>(attributes);
    more.put(name, new Attribute(buffer, components, floats, perInstance));
    int count = words.length / components;
    return perInstance
        ? new Mesh(topology, more, vertices, count, indices, largestIndex)
        : new Mesh(topology, more, count, instances, indices, largestIndex);
  }

  public Mesh withIndices(int... order) {
    if (Arrays.stream(order).anyMatch(index -> index < 0)) {
      throw new InvalidInputException("a mesh's indices must not be negative");
    }
    return new Mesh(
        topology,
        attributes,
        vertices,
        instances,
        Draw.Indices.of(order),
        Arrays.stream(order).max().orElse(-1));
  }

  Topology topology() {
    return topology;
  }

  Map<String, Attribute> attributes() {
    return attributes;
  }

  Draw toDraw() {
    if (largestIndex >= vertices) {
      throw new InvalidInputException(
          "the mesh has an index of " + largestIndex + ", but only " + vertices + " vertices");
    }
    return (indices == null ? Draw.vertices(vertices) : Draw.indexed(indices))
        .withInstances(0, instances == null ? 1 : instances);
  }
}
