package dev.spirvana.cli;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Looks at all of a mesh from the front, a little from above and from the right. Matrices are
 * sixteen numbers, by columns.
 *
 * @param radius of a sphere around the mesh
 */
record Camera(List<Double> centre, double radius) {
  private static final double HALF_FIELD = Math.toRadians(20);
  private static final double YAW = Math.toRadians(30);
  private static final double PITCH = Math.toRadians(22);
  private static final double TURN_PER_SECOND = Math.toRadians(45);

  static Camera framing(ObjFile mesh) {
    List<Double> centre = new ArrayList<>();
    double radius = 0;
    for (int axis = 0; axis < 3; axis++) {
      DoubleSummaryStatistics range = new DoubleSummaryStatistics();
      for (ObjFile.Part part : mesh.parts()) {
        for (int at = axis; at < part.positions().length; at += 3) {
          range.accept(part.positions()[at]);
        }
      }
      centre.add((range.getMin() + range.getMax()) / 2);
      radius = StrictMath.hypot(radius, (range.getMax() - range.getMin()) / 2);
    }
    return new Camera(centre, radius > 0 ? radius : 1);
  }

  /**
   * The camera's uniforms, by their names in lower case and without the likes of {@code u_} and
   * {@code Matrix}. It circles the mesh as time passes.
   */
  Map<String, double[]> uniforms(double aspect, double time, boolean openGl) {
    double distance =
        radius / StrictMath.sin(StrictMath.atan(StrictMath.tan(HALF_FIELD) * Math.min(1, aspect)));
    double sinYaw = StrictMath.sin(YAW + TURN_PER_SECOND * time);
    double cosYaw = StrictMath.cos(YAW + TURN_PER_SECOND * time);
    double[] back = {
      sinYaw * StrictMath.cos(PITCH), StrictMath.sin(PITCH), cosYaw * StrictMath.cos(PITCH)
    };
    double[][] axes = {
      {cosYaw, 0, -sinYaw}, {-sinYaw * back[1], StrictMath.cos(PITCH), -cosYaw * back[1]}, back
    };
    double[] eye =
        IntStream.range(0, 3)
            .mapToDouble(axis -> centre.get(axis) + distance * back[axis])
            .toArray();
    double[] view = identity();
    for (int row = 0; row < 3; row++) {
      for (int column = 0; column < 3; column++) {
        view[4 * column + row] = axes[row][column];
        view[12 + row] -= axes[row][column] * eye[column];
      }
    }
    double[] projection =
        projection(aspect, distance - 1.5 * radius, distance + 1.5 * radius, openGl);
    Map<String, double[]> uniforms = new HashMap<>();
    name(uniforms, identity(), "model", "world");
    name(uniforms, view, "view", "modelview", "worldview", "mv");
    name(uniforms, projection, "projection", "proj");
    name(
        uniforms,
        times(projection, view),
        "mvp",
        "modelviewprojection",
        "modelviewproj",
        "worldviewprojection",
        "worldviewproj",
        "viewprojection",
        "viewproj",
        "projview");
    name(uniforms, eye, "eye", "eyepos", "eyeposition", "camerapos", "cameraposition", "viewpos");
    return uniforms;
  }

  private static void name(Map<String, double[]> uniforms, double[] value, String... names) {
    Arrays.stream(names).forEach(name -> uniforms.put(name, value));
  }

  private static double[] projection(double aspect, double near, double far, boolean openGl) {
    double focal = 1 / StrictMath.tan(HALF_FIELD);
    double[] matrix = new double[16];
    matrix[0] = focal / aspect;
    matrix[5] = openGl ? focal : -focal;
    matrix[10] = (openGl ? far + near : far) / (near - far);
    matrix[11] = -1;
    matrix[14] = (openGl ? 2 : 1) * far * near / (near - far);
    return matrix;
  }

  private static double[] identity() {
    return IntStream.range(0, 16).mapToDouble(i -> i % 5 == 0 ? 1 : 0).toArray();
  }

  private static double[] times(double[] left, double[] right) {
    double[] product = new double[16];
    for (int i = 0; i < 16; i++) {
      for (int k = 0; k < 4; k++) {
        product[i] += left[4 * k + i % 4] * right[i - i % 4 + k];
      }
    }
    return product;
  }
}
