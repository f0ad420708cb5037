#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Data { float values[]; };
layout(push_constant) uniform Settings { float factor; };

void main() {
  values[gl_GlobalInvocationID.x] *= factor;
}
