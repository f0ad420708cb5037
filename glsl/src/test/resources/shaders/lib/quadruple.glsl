#include "../twice.glsl"
float quadruple(float x) { return twice(twice(x)); }
