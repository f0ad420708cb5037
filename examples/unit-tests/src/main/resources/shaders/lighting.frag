#version 330 core
#include "falloff.glsl"

uniform vec3 tint;
in vec2 uv;
out vec4 color;

void main() {
  color = vec4(tint * attenuate(8.0 * distance(uv, vec2(0.5))), 1.0);
}
