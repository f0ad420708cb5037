#version 450
layout(binding = 0) uniform sampler2D picture;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
  color = mix(texture(picture, uv * 0.9), texture(picture, mat2(0.6, 0.8, -0.8, 0.6) * uv), 0.5);
}
