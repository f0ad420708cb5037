package dev.spirvana.cli;

import dev.spirvana.Declaration;
import dev.spirvana.Mesh;
import dev.spirvana.Picture;
import dev.spirvana.Pipeline;
import dev.spirvana.Shader;
import dev.spirvana.internal.values.Steps;
import dev.spirvana.model.Type;
import dev.spirvana.raster.Conventions;
import dev.spirvana.raster.DrawStatistics;
import dev.spirvana.raster.Topology;
import dev.spirvana.source.Stage;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An OBJ mesh. Attributes, the camera and textures are matched by their usual names, unless the
 * user has set them.
 */
final class MeshScene implements Scene {
  private static final Pattern DECORATION =
      Pattern.compile(
          "^(in\\.var\\.|\\w+\\.|[augv]_|in_?(?=[A-Z])|in_|[auv](?=[A-Z]))|_?(?i:matrix|trans|mat)$|_");
  private static final Pattern DIFFUSE =
      Pattern.compile("tex(ture|sampler)?0?|(albedo|diffuse|(base)?colou?r)(map|tex|texture)?");

  /** What OBJ files have, in the order of the locations that they go to where names do not tell. */
  private enum Attribute {
    POSITION("(vertex)?pos(ition)?0?|vertex", 3, 0),
    NORMAL("(vertex)?norm(al)?0?", 3, 1),
    UV("(vertex)?(uv|texcoords?|st)0?", 2, 2);

    final Pattern names;
    final int components;
    final int location;

    Attribute(String names, int components, int location) {
      this.names = Pattern.compile(names);
      this.components = components;
      this.location = location;
    }
  }

  private record Part(Mesh mesh, Pipeline pipeline) {}

  private final List<Shader> shaders;
  private final List<Part> parts = new ArrayList<>();
  private final Camera camera;
  private final PrintWriter err;
  private boolean warned;

  MeshScene(Pipeline pipeline, ObjFile file, PrintWriter err) {
    this.shaders = pipeline.shaders();
    this.camera = Camera.framing(file);
    this.err = err;
    for (ObjFile.Part part : file.parts()) {
      parts.add(new Part(mesh(part), textured(pipeline, part.texture())));
    }
  }

  /**
   * A name in lower case, without what dialects put around it: {@code u_projViewTrans} gives {@code
   * projview}.
   */
  private static String bare(String name) {
    return DECORATION.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
  }

  private Mesh mesh(ObjFile.Part part) {
    Shader vertex = shaders.get(0);
    List<Declaration> inputs =
        vertex.declarations().stream()
            .filter(input ->
                input.place().startsWith("location:")
                    && input.used()
                    && !vertex.isSet(input.name()))
            .toList();
    boolean byName =
        inputs.stream()
            .anyMatch(input -> Attribute.POSITION.names.matcher(bare(input.name())).matches());
    Mesh mesh = Mesh.of(Topology.TRIANGLE_LIST, part.positions().length / 3);
    for (Attribute attribute : Attribute.values()) {
      float[] values =
          List.of(part.positions(), part.normals(), part.uvs()).get(attribute.location);
      for (Declaration input : inputs) {
        if (values.length > 0
            && (byName
                ? attribute.names.matcher(bare(input.name())).matches()
                : input.place().equals("location:" + attribute.location))) {
          mesh =
              mesh.with(
                  input.name(),
                  attribute.components,
                  Arrays.copyOf(values, part.positions().length / 3 * attribute.components));
        }
      }
    }
    return mesh.withIndices(part.indices());
  }

  /**
   * Gives the material's picture to the only texture that is unset, or else to one named like a
   * diffuse map.
   */
  private Pipeline textured(Pipeline pipeline, @Nullable Path texture) {
    Shader fragment = shaders.getLast();
    List<String> unset =
        fragment.declarations().stream()
            .filter(declared ->
                declared.role().equals("texture")
                    && declared.used()
                    && !fragment.isSet(declared.name()))
            .map(Declaration::name)
            .toList();
    Optional<String> name =
        unset.stream()
            .filter(candidate -> unset.size() == 1 || DIFFUSE.matcher(bare(candidate)).matches())
            .findFirst();
    return texture == null || name.isEmpty()
        ? pipeline
        : pipeline.set(name.get(), Picture.read(texture).withMipmaps());
  }

  static MeshScene load(
      Path vertex,
      Shader fragment,
      Path mesh,
      InputOptions inputs,
      CommonOptions common,
      PrintWriter err) {
    Pipeline pipeline =
        Pipeline.of(Shader.load(vertex, common.sharedByStages().stage(Stage.VERTEX)), fragment);
    return new MeshScene(inputs.applyTo(pipeline), ObjFile.read(mesh), err);
  }

  @Override
  public void draw(Picture target, Moment moment) {
    DrawStatistics total =
        draw(
            target,
            moment,
            (pipeline, mesh) -> pipeline.printingTo(err::println).draw(mesh, target));
    if (!warned && total.whyEmpty().isPresent()) {
      warned = true;
      err.println("the picture is empty: " + total.whyEmpty().get());
    }
  }

  /** Clears the picture, and hands each part with its finished pipeline to be drawn. */
  DrawStatistics draw(
      Picture target, Moment moment, BiFunction<Pipeline, Mesh, DrawStatistics> drawer) {
    boolean openGl = parts.get(0).pipeline().state().conventions() == Conventions.OPENGL;
    Map<String, double[]> view =
        camera.uniforms((double) target.width() / target.height(), moment.time(), openGl);
    Map<String, Object> uniforms = new LinkedHashMap<>();
    for (Shader shader : shaders) {
      uniforms.putAll(moment.uniforms(shader, target));
      for (Declaration declared : shader.declarations()) {
        if (declared.role().matches("uniform|push constant")) {
          addCamera(shader, declared.name(), declared.type(), view, uniforms);
        }
      }
    }
    target.clear(0, 0, 0, 0);
    DrawStatistics total = DrawStatistics.ZERO;
    for (Part part : parts) {
      Pipeline pipeline = part.pipeline();
      for (Map.Entry<String, Object> uniform : uniforms.entrySet()) {
        pipeline = pipeline.set(uniform.getKey(), uniform.getValue());
      }
      total = total.plus(drawer.apply(pipeline, part.mesh()));
    }
    return total;
  }

  private static void addCamera(
      Shader shader,
      String path,
      Type type,
      Map<String, double[]> view,
      Map<String, Object> uniforms) {
    double[] value = view.get(bare(path.substring(path.lastIndexOf('.') + 1)));
    if (type instanceof Type.Struct block) {
      for (int i = 0; i < block.length(); i++) {
        addCamera(shader, path + "." + Steps.members(block).get(i), block.child(i), view, uniforms);
      }
    } else if (value != null && value.length == type.words() && !shader.isSet(path)) {
      uniforms.put(path, value);
    }
  }

  @Override
  public List<Shader> shaders() {
    return shaders;
  }
}
