#version 450
layout(location = 0) out vec3 tint;

void main() {
  int triangle = gl_VertexIndex / 3;
  int corner = gl_VertexIndex % 3;
  vec2 place = (vec2(triangle & 63, triangle >> 6) + vec2(corner & 1, corner >> 1) * 1.1) / 64.0;
  tint = vec3(place, 0.5 * float(corner));
  gl_Position = vec4(place * 1.98 - 0.99, 0.5, 1);
}
