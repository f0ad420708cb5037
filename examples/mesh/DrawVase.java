import de.javagl.obj.*;
import dev.spirvana.*;
import java.nio.file.*;

/** Draws a textured, lit mesh into the PNG file that its argument names. Run it from the root. */
public class DrawVase {
  public static void main(String[] args) throws Exception {
    Path here = Path.of("examples/mesh");
    Obj obj = ObjUtils.convertToRenderable(ObjReader.read(Files.newBufferedReader(here.resolve("vase.obj"))));
    Mesh mesh = Mesh.triangles()
        .with("position", 3, ObjData.getVerticesArray(obj))
        .with("normal", 3, ObjData.getNormalsArray(obj))
        .with("uv", 2, ObjData.getTexCoordsArray(obj, 2, true))
        .withIndices(ObjData.getFaceVertexIndicesArray(obj));

    Picture picture = Picture.blank(400, 400).withSamples(4).clear(0.09, 0.1, 0.15, 1);
    Pipeline.of(Shader.load(here.resolve("vase.vert")), Shader.load(here.resolve("vase.frag")))
        .set("viewProjection", 4, 0, 0, 0, 0, -3.84, -0.28, -0.28, 0, 1.12, -0.96, -0.96, 0, 0, 4, 5)
        .set("eye", 0, 1.4, 4.8)
        .set("albedo", Picture.read(here.resolve("glaze.png")).withMipmaps())
        .draw(mesh, picture);
    picture.writePng(Path.of(args[0]));
  }
}
