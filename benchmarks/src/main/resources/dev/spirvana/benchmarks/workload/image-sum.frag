#version 450
layout(binding = 0, rgba32f) readonly uniform image2D source;
layout(location = 0) out vec4 color;

void main() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  vec4 sum = vec4(0);
  for (int row = 0; row < 16; row++) {
    sum += imageLoad(source, ivec2(at.x, (at.y + row) & 127));
  }
  color = sum / 16.0;
}
