package dev.spirvana.cli;

import java.util.List;
import dev.spirvana.Picture;
import dev.spirvana.Shader;

/** Something that {@code render} draws. */
interface Scene {
  /** Replaces all that a picture holds. */
  void draw(Picture target, Moment moment);

  List<Shader> shaders();
}
