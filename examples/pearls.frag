// A spiral of pearls over still water, ray traced. In Shadertoy's dialect: it turns with iTime.

const int PEARLS = 52;
const int BOUNCES = 3;
const float FAR = 1e4;
const vec3 SUN = normalize(vec3(0.30, 0.05, -1.0));

mat2 turn(float angle) {
  return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

vec3 sky(vec3 ray) {
  float height = max(ray.y, 0.0);
  float sunward = max(dot(ray, SUN), 0.0);
  vec3 horizon = mix(vec3(0.55, 0.20, 0.30), vec3(1.5, 0.52, 0.18), sunward * sunward * sunward);
  vec3 color = mix(vec3(0.015, 0.04, 0.16), vec3(0.16, 0.13, 0.40), exp(-3.5 * height));
  color = mix(color, horizon, exp(-10.0 * height));
  color += vec3(1.0, 0.45, 0.15) * exp(70.0 * (sunward - 1.0));
  return color + vec3(6.0, 2.6, 0.9) * smoothstep(0.99950, 0.99960, sunward);
}

// Rings spread from under the spiral, over a slow swell. Both fade before they would alias.
vec3 waterNormal(vec2 at, float depth) {
  float radius = length(at) + 1e-3;
  vec2 slope = at / radius * 0.035 * sin(7.0 * radius - 2.0 * iTime) * exp(-0.4 * radius);
  slope.y += 0.016 * sin(3.1 * at.y + 1.8 * sin(0.9 * at.x + 0.7 * at.y) + iTime);
  slope.y += 0.010 * sin(7.3 * at.y + 2.5 * sin(1.7 * at.x - 1.1 * at.y));
  slope /= 1.0 + 0.002 * depth * depth;
  return normalize(vec3(slope.x, 1.0, slope.y));
}

// The distance to the nearest pearl. Gives its centre, and its place along the spiral from 0 to 1.
float nearestPearl(vec3 origin, vec3 ray, out vec4 pearl) {
  float nearest = FAR;
  vec2 arm = turn(0.3 * iTime + 2.4) * vec2(1.75, 0.0);
  float radius = 0.38;
  float height = 0.42;
  pearl = vec4(0.0);
  for (int i = 0; i < PEARLS; i++) {
    vec3 centre = vec3(arm.x, height, arm.y);
    vec3 offset = centre - origin;
    float along = dot(offset, ray);
    float inside = radius * radius - dot(offset, offset) + along * along;
    float entry = along - sqrt(max(inside, 0.0));
    if (inside > 0.0 && entry > 0.0 && entry < nearest) {
      nearest = entry;
      pearl = vec4(centre, float(i) / float(PEARLS));
    }
    arm = 0.957 * (turn(0.44) * arm);
    radius *= 0.957;
    height += 0.26 * radius + 0.012;
  }
  return nearest;
}

vec3 trace(vec3 origin, vec3 ray) {
  vec3 color = vec3(0.0);
  vec3 carried = vec3(1.0);
  for (int bounce = 0; bounce < BOUNCES; bounce++) {
    vec4 pearl;
    float toPearl = nearestPearl(origin, ray, pearl);
    float toWater = ray.y < 0.0 ? -origin.y / ray.y : FAR;
    if (min(toPearl, toWater) >= FAR) break;

    bool water = toWater < toPearl;
    origin += ray * min(toPearl, toWater);
    vec3 normal = water ? waterNormal(origin.xz, toWater) : normalize(origin - pearl.xyz);
    float grazing = clamp(1.0 + dot(ray, normal), 0.0, 1.0);
    float fresnel = grazing * grazing * grazing * grazing;
    ray = reflect(ray, normal);
    if (water) {
      color += carried * vec3(0.002, 0.008, 0.022);
      carried *= mix(0.12, 0.9, fresnel) * vec3(0.85, 0.9, 1.0);
      ray.y = abs(ray.y);
    } else {
      // Nacre: the hue shifts along the spiral, and with the angle of view.
      vec3 nacre = 0.55 + 0.42 * cos(6.0 * pearl.w + 1.6 * grazing + vec3(2.6, 0.7, -0.3));
      vec3 lamp = normalize(vec3(-0.5, 0.75, 0.55));
      float lit = 0.5 + 0.5 * dot(normal, lamp);
      vec3 light = vec3(0.04, 0.03, 0.07) + 0.8 * lit * lit * lit;
      light += vec3(1.6, 0.7, 0.3) * max(dot(normal, SUN) + 0.25, 0.0);
      color += carried * (nacre * nacre * light + 2.5 * smoothstep(0.972, 0.992, dot(ray, lamp)));
      carried *= mix(0.55 * nacre + 0.1, vec3(1.0), fresnel);
    }
    origin += 1e-3 * normal;
  }
  return color + carried * sky(ray);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec3 color = vec3(0.0);
  for (int i = 0; i < 4; i++) {
    vec2 jitter = turn(1.5708 * float(i)) * vec2(0.375, 0.125);
    vec2 at = (fragCoord + jitter - 0.5 * iResolution.xy) / iResolution.y;
    vec3 light = trace(vec3(0.9, 1.0, 8.0), normalize(vec3(at.x, at.y + 0.06, -1.85)));
    color += 1.0 - exp(-1.5 * light);
  }
  fragColor = vec4(pow(color / 4.0, vec3(1.0 / 2.2)), 1.0);
}
