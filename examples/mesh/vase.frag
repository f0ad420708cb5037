#version 450

layout(set = 0, binding = 0) uniform sampler2D albedo;

layout(location = 0) in vec3 surfaceNormal;
layout(location = 1) in vec2 surfaceUv;
layout(location = 2) in vec3 toEye;

layout(location = 0) out vec4 color;

const vec3 LAMP = normalize(vec3(-0.4, 0.7, 0.8));

void main() {
  vec3 normal = normalize(surfaceNormal);
  vec3 glaze = pow(texture(albedo, surfaceUv).rgb, vec3(2.2));
  vec3 ambient = mix(vec3(0.10, 0.07, 0.06), vec3(0.14, 0.17, 0.24), 0.5 + 0.5 * normal.y);
  float diffuse = max(dot(normal, LAMP), 0.0);
  float highlight = pow(max(dot(normal, normalize(LAMP + normalize(toEye))), 0.0), 120.0);
  color = vec4(pow(glaze * (ambient + 0.8 * diffuse) + 0.6 * highlight, vec3(1.0 / 2.2)), 1.0);
}
