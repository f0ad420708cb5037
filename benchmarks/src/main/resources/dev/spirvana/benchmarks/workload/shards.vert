#version 450
layout(location = 0) out vec3 tint;

void main() {
  uint triangle = uint(gl_VertexIndex / 3);
  vec3 dice = vec3(triangle * uvec3(53685, 43977, 36025) & 65535u) / 65536.0;
  float angle = 40.0 * dice.z + 2.1 * float(gl_VertexIndex % 3);
  tint = dice;
  gl_Position = vec4(dice.xy * 1.6 - 0.8 + 0.3 * vec2(cos(angle), sin(angle)), dice.z, 1);
}
