#version 450
layout(location = 0) out vec4 color;

float height(vec2 p) {
  return sin(p.x) * cos(p.y) + 0.3 * abs(fract(p.x * 0.2) - 0.5) - floor(p.y) * 0.01;
}

vec3 normalAt(vec2 p) {
  float here = height(p);
  return normalize(vec3(here - height(p + vec2(0.1, 0)), here - height(p + vec2(0, 0.1)), 0.1));
}

void addLight(inout vec3 sum, vec3 normal, vec3 direction, vec3 tint) {
  float facing = dot(normal, normalize(direction));
  if (facing <= 0.0) return;
  sum += tint * (smoothstep(0.0, 1.0, facing) + pow(facing, 20.0));
}

void main() {
  vec3 normal = normalAt(gl_FragCoord.xy * 0.1);
  vec3 sum = vec3(0.02);
  addLight(sum, normal, vec3(1, 1, 1), vec3(0.9, 0.6, 0.3));
  addLight(sum, normal, vec3(-1, 0, 0.3), vec3(0.1, 0.3, 0.8));
  color = vec4(sqrt(clamp(1.0 - exp(-sum), 0.0, 1.0)), 1);
}
