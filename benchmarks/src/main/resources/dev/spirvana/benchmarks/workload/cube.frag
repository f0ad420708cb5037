#version 450
layout(binding = 0) uniform samplerCube sky;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
  vec2 p = uv * 4.0 - 2.0;
  color = texture(sky, vec3(2.0 * p, 1.0 - dot(p, p)));
}
