#version 450
// Uses a little of everything, so that a rehearsal meets the code that most shaders need.
struct Light { vec3 at; float power; };
layout(constant_id = 0) const int LIGHTS = 2;
layout(binding = 0) uniform Scene { mat4 view; Light lights[2]; };
layout(binding = 1) buffer Tally { uint count; float sums[]; };
layout(binding = 2) uniform sampler2D albedo;
layout(binding = 3, rgba32f) uniform image2D history;
layout(binding = 4, input_attachment_index = 0) uniform isubpassInputMS ids;
layout(binding = 5) uniform Unused { float spare; };
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

float shade(Light light, vec3 at, out float range) {
  range = length(light.at - at);
  return light.power * pow(max(dot(normalize(at), light.at), 0.1), 1.5) / (1 + range);
}

void main() {
  vec3 at = (view * vec4(uv, gl_FragCoord.xy)).xyz;
  float ranges[2];
  color = texture(albedo, uv) + imageLoad(history, ivec2(uv)) + subpassLoad(ids, 1);
  for (int i = 0; i < LIGHTS; i++) {
    color.rgb += shade(lights[i], at, ranges[i]);
  }
  switch (atomicAdd(count, 1) % 3) {
    case 1: color = mix(color, fract(color), sin(dFdx(uv.x))); break;
    default: if (ranges[0] < 0) discard;
  }
  ivec2 cell = imageSize(history) - ivec2(uv * 8);
  count ^= uint(~cell.x * cell.y / 3 << 2 | -cell.y >> 1) + (count >> 3) / 5u;
  sums[count & 1] = clamp(-ranges[1], 0, 1);
  imageStore(history, ivec2(0), color);
}
