#version 450
layout(location = 0) out vec4 color;

// The steps of the Collatz sequence, up to a limit.
void main() {
  uint n = uint(gl_FragCoord.x) + uint(gl_FragCoord.y) + 1u;
  int steps = 0;
  while (n != 1u && steps < 40) {
    if ((n & 1u) == 0u) {
      n >>= 1;
    } else {
      n = 3u * n + 1u;
    }
    steps++;
  }
  color = vec4(vec3(steps) / 40.0, 1);
}
