#version 450
// The first subpass: stores the nearest surface of each pixel.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 albedo;

layout(location = 0) out vec4 positions;
layout(location = 1) out vec4 normals;
layout(location = 2) out vec4 albedos;

void main() {
  positions = vec4(position, 1.0);
  normals = vec4(normalize(normal), 0.0);
  albedos = vec4(albedo, 1.0);
}
