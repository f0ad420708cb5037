#version 450
layout(binding = 0, input_attachment_index = 0) uniform subpassInput albedo;
layout(binding = 1, input_attachment_index = 1) uniform subpassInputMS light;
layout(location = 0) out vec4 color;

void main() {
  vec4 sum = vec4(0);
  for (int i = 0; i < 4; i++) {
    sum += subpassLoad(light, i);
  }
  color = subpassLoad(albedo) * sum / 4.0;
}
