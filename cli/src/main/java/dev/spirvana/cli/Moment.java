package dev.spirvana.cli;

import dev.spirvana.Picture;
import dev.spirvana.Shader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A frame of an animation, with its time and the time since the frame before, in seconds. */
record Moment(int frame, double time, double step) {
  /** A single picture, for which a shader's clock stays as it is set. */
  static final Moment STILL = new Moment(-1, 0, 0);

  private static final List<String> CLOCKS =
      List.of("iTime", "iGlobalTime", "time", "u_time", "uTime");
  private static final List<String> RESOLUTIONS = List.of("u_resolution", "uResolution");

  /** The values of those usual uniforms that a shader has. */
  Map<String, Object> uniforms(Shader shader, Picture target) {
    Map<String, Object> values = new LinkedHashMap<>();
    if (frame >= 0) {
      CLOCKS.forEach(name -> values.put(name, time));
      values.putAll(Map.of("iFrame", frame, "iTimeDelta", step));
    }
    values.keySet().removeIf(name -> !shader.has(name));
    for (String name : RESOLUTIONS) {
      if (shader.has(name) && !shader.isSet(name)) {
        values.put(name, List.of(target.width(), target.height()));
      }
    }
    return values;
  }
}
