package dev.spirvana.cli;

import dev.spirvana.Picture;
import dev.spirvana.Shader;
import java.io.PrintWriter;
import java.util.List;

/** A fragment shader over the whole picture. The lines of {@code debugPrintf} go to {@code err}. */
record ScreenScene(Shader shader, PrintWriter err) implements Scene {
  @Override
  public void draw(Picture target, Moment moment) {
    shader.setAll(moment.uniforms(shader, target)).render(target).printed().forEach(err::println);
  }

  @Override
  public List<Shader> shaders() {
    return List.of(shader);
  }
}
