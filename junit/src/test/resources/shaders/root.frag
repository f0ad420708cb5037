#version 450
#ifndef SCALE
#define SCALE 1.0
#endif
layout(location = 0) in float x;
layout(location = 0) out float root;
void main() {
  root = SCALE * sqrt(x);
}

float neverCalled() {
  return 1.0;
}
