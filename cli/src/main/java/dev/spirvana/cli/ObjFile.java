package dev.spirvana.cli;

import de.javagl.obj.Mtl;
import de.javagl.obj.MtlReader;
import de.javagl.obj.Obj;
import de.javagl.obj.ObjData;
import de.javagl.obj.ObjReader;
import de.javagl.obj.ObjSplitting;
import de.javagl.obj.ObjUtils;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.internal.io.WholeFiles;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The triangles of a Wavefront OBJ file, material by material. */
record ObjFile(List<Part> parts) {
  /**
   * The triangles of one material.
   *
   * @param uvs with v from the top of a picture, as textures have it here; empty if the file has
   *     none
   * @param texture the material's diffuse map
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Part(
      float[] positions, float[] normals, float[] uvs, int[] indices, @Nullable Path texture) {}

  static ObjFile read(Path file) {
    try {
      Obj obj = ObjReader.read(text(file));
      if (IntStream.range(0, obj.getNumFaces())
          .noneMatch(face -> obj.getFace(face).getNumVertices() >= 3)) {
        throw new InvalidInputException(
            file + ": expected a Wavefront OBJ mesh, but there are no faces");
      }
      Map<String, Path> textures = textures(file, obj);
      // Faces before the first material belong to none, and splitting would lose them.
      Map<String, Obj> groups =
          obj.getActivatedMaterialGroupName(obj.getFace(0)) == null || textures.isEmpty()
              ? Map.of("", obj)
              : ObjSplitting.splitByMaterialGroups(obj);
      return new ObjFile(
          groups.entrySet().stream()
              .map(group ->
                  part(
                      ObjUtils.convertToRenderable(group.getValue()), textures.get(group.getKey())))
              .toList());
    } catch (IndexOutOfBoundsException e) {
      throw new InvalidInputException(
          file + ": a face names a vertex that the file lacks, or a vertex has too few numbers", e);
    } catch (IOException | IllegalArgumentException | NoSuchElementException e) {
      throw new InvalidInputException(
          file + ": this is not a valid OBJ mesh: " + e.getMessage(), e);
    }
  }

  private static Reader text(Path file) {
    return new StringReader(WholeFiles.readText(file).text());
  }

  /**
   * The diffuse maps by material. Meshes often come without their material files, and then have
   * none.
   */
  private static Map<String, Path> textures(Path file, Obj obj) throws IOException {
    Map<String, Path> textures = new HashMap<>();
    for (String name : obj.getMtlFileNames()) {
      Path library = file.resolveSibling(name);
      for (Mtl material :
          Files.isRegularFile(library) ? MtlReader.read(text(library)) : List.<Mtl>of()) {
        if (material.getMapKd() != null) {
          textures.put(
              material.getName(), library.resolveSibling(material.getMapKd().replace('\\', '/')));
        }
      }
    }
    return textures;
  }

  private static Part part(Obj obj, @Nullable Path texture) {
    float[] positions = new float[3 * obj.getNumVertices()];
    for (int i = 0; i < positions.length; i++) {
      positions[i] =
          obj.getVertex(i / 3).get(i % 3); // A vertex may go on with a weight or a colour.
    }
    int[] indices = ObjData.getFaceVertexIndicesArray(obj, 3);
    float[] normals =
        obj.getNumNormals() == 0 ? smoothNormals(positions, indices) : ObjData.getNormalsArray(obj);
    return new Part(positions, normals, ObjData.getTexCoordsArray(obj, 2, true), indices, texture);
  }

  /** At each vertex, the mean normal of the triangles around it, weighted by their areas. */
  private static float[] smoothNormals(float[] positions, int[] indices) {
    float[] normals = new float[positions.length];
    for (int corner = 0; corner < indices.length; corner++) {
      int first = corner - corner % 3;
      int a = 3 * indices[first];
      int b = 3 * indices[first + 1];
      int c = 3 * indices[first + 2];
      for (int axis = 0; axis < 3; axis++) {
        int u = (axis + 1) % 3;
        int v = (axis + 2) % 3;
        normals[3 * indices[corner] + axis] +=
            (positions[b + u] - positions[a + u]) * (positions[c + v] - positions[a + v])
                - (positions[b + v] - positions[a + v]) * (positions[c + u] - positions[a + u]);
      }
    }
    for (int at = 0; at < normals.length; at += 3) {
      double length =
          StrictMath.hypot(normals[at], StrictMath.hypot(normals[at + 1], normals[at + 2]));
      for (int axis = 0; axis < 3 && length > 0; axis++) {
        normals[at + axis] = (float) (normals[at + axis] / length);
      }
    }
    return normals;
  }
}
