#version 450
layout(local_size_x = 128) in;
layout(binding = 0) writeonly buffer Sums { uint sums[]; };
shared uint partial[128];

void main() {
  uint lane = gl_LocalInvocationIndex;
  partial[lane] = gl_GlobalInvocationID.x & 15u;
  for (uint reach = 1u; reach < 128u; reach *= 2u) {
    barrier();
    uint before = lane >= reach ? partial[lane - reach] : 0u;
    barrier();
    partial[lane] += before;
  }
  sums[gl_GlobalInvocationID.x] = partial[lane];
}
