package example;

import static dev.spirvana.junit.ShaderAssertions.absolute;
import static dev.spirvana.junit.ShaderAssertions.assertThat;
import static dev.spirvana.junit.ShaderAssertions.ulps;
import static dev.spirvana.junit.ShaderAssertions.vec;

import dev.spirvana.Mesh;
import dev.spirvana.Picture;
import dev.spirvana.Pipeline;
import dev.spirvana.Result;
import dev.spirvana.Shader;
import dev.spirvana.junit.Load;
import org.junit.jupiter.api.Test;

class ShadersTest {
  @Test
  void lightFadesWithDistance(@Load("shaders/falloff.glsl") Shader shader) {
    assertThat(shader.function("attenuate").call(2.0f)).isCloseTo(0.25f, ulps(4));
  }

  @Test
  void lightIsTinted(@Load("shaders/lighting.frag") Shader shader) {
    assertThat(shader.set("tint", 1, 0.5, 0.25).render(64, 64)).matchesGolden();
  }

  @Test
  void spriteIsTinted(
      @Load({"shaders/sprite.vertex.glsl", "shaders/sprite.fragment.glsl"}) Pipeline sprite) {
    Mesh mesh = Mesh.triangles().with("a_position", 2, -1, -1, 1, -1, 0, 1);
    sprite = sprite.set("u_projTrans", vec(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1));
    sprite = sprite.set("u_texture", Picture.blank(1, 1).clear(1, 1, 0, 1));
    sprite = sprite.set("u_color", 0.5, 1, 1, 1);
    Picture picture = sprite.draw(mesh.with("a_texCoord0", 2, 0, 0, 1, 0, 0.5f, 1), 32, 32);
    assertThat(picture).pixel(16, 16).isCloseTo(vec(0.5, 1, 0, 1), absolute(1 / 255.0));
  }

  @Test
  void everyValueIsScaled(@Load("shaders/scale.comp") Shader shader) {
    Result result = shader.set("values", 1, 2, 3, 4).set("factor", 10).dispatch(1);
    assertThat(result.get("values")).isEqualTo(10, 20, 30, 40);
  }
}
