package dev.spirvana.cli;

import dev.spirvana.Picture;
import dev.spirvana.Shader;
import java.util.List;

/** Something that {@code render} draws. */
interface Scene {
  /** Replaces all that a picture holds. */
  void draw(Picture target, Moment moment);

  List<Shader> shaders();
}
