#version 450
// A field of spheres, one for each instance, made from the vertex index: 24 x 12 quads each.

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec3 albedo;

const float PI = 3.14159265;
const ivec2 CORNERS[6] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};

void main() {
  int quad = gl_VertexIndex / 6;
  vec2 angles = vec2(ivec2(quad % 24, quad / 24) + CORNERS[gl_VertexIndex % 6]) * PI / 12.0;
  normal = vec3(sin(angles.y) * cos(angles.x), cos(angles.y), sin(angles.y) * sin(angles.x));

  // The seeds of a sunflower: each is a golden angle further round.
  float seed = float(gl_InstanceIndex);
  float reach = 0.3 * sqrt(seed + 0.4);
  vec3 centre = vec3(reach * cos(2.39996 * seed), -0.1 * reach * reach, reach * sin(2.39996 * seed));
  position = centre + 0.27 * normal;
  albedo = vec3(gl_InstanceIndex % 2 == 0 ? 0.9 : 0.6);

  // The camera is at (0, 8, 6), and looks at the origin.
  float up = dot(position, vec3(0.0, 0.6, -0.8));
  float depth = 10.0 - dot(position, vec3(0.0, 0.8, 0.6));
  gl_Position = vec4(2.4 * position.x, -2.4 * (up + 1.2), depth - 1.0, depth);
}
