#version 450
// The second subpass: lights each pixel once, however many spheres lay over it.

layout(input_attachment_index = 0, binding = 0) uniform subpassInput positions;
layout(input_attachment_index = 1, binding = 1) uniform subpassInput normals;
layout(input_attachment_index = 2, binding = 2) uniform subpassInput albedos;

layout(location = 0) out vec4 color;

const int LIGHTS = 12;
const vec3 EYE = vec3(0.0, 8.0, 6.0);

void main() {
  vec3 position = subpassLoad(positions).xyz;
  vec3 normal = subpassLoad(normals).xyz;
  vec4 albedo = subpassLoad(albedos);
  vec3 toEye = normalize(EYE - position);

  vec3 sum = vec3(0.0);
  for (int i = 0; i < LIGHTS; i++) {
    float angle = 6.2832 * float(i) / float(LIGHTS);
    float reach = i % 2 == 0 ? 1.5 : 3.4;
    vec3 offset = vec3(reach * cos(angle), 1.2 - 0.1 * reach * reach, reach * sin(angle)) - position;
    vec3 toLight = normalize(offset);
    vec3 hue = 0.5 + 0.5 * cos(angle + vec3(0.0, 2.1, 4.2));
    float diffuse = max(dot(normal, toLight), 0.0);
    float highlight = pow(max(dot(normal, normalize(toLight + toEye)), 0.0), 80.0);
    sum += hue * hue * diffuse * (albedo.rgb + 3.0 * highlight) / dot(offset, offset);
  }
  vec3 lit = pow(1.0 - exp(-sum), vec3(1.0 / 2.2));
  color = vec4(mix(vec3(0.09, 0.1, 0.15), lit, albedo.a), 1.0);
}
