#version 450

layout(push_constant) uniform Camera {
  mat4 viewProjection;
  vec3 eye;
};

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;

layout(location = 0) out vec3 surfaceNormal;
layout(location = 1) out vec2 surfaceUv;
layout(location = 2) out vec3 toEye;

void main() {
  surfaceNormal = normal;
  surfaceUv = uv;
  toEye = eye - position;
  gl_Position = viewProjection * vec4(position, 1.0);
}
