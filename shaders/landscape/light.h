// The light that comes along a ray. Valid GLSL and C++. It follows landscape/sky.h.

// In radians: wider than the real sun, for soft shadows.
#define SUN_SPREAD 0.07f
#define REFLECTION_SPREAD 0.05f

float fifth_power(float x) {
  return x * x * x * x * x;
}

vec3 ground_light(Ground ground, vec3 direction, float stagger) {
  vec3 normal = ground.normal;
  float facing = max(dot(normal, scenery.sun), 0.0f);
  float sunlit = facing > 0.0f ? openness(ground, scenery.sun, SUN_SPREAD, stagger) : 0.0f;
  float sunk = max(ground.hollow + 0.3f, 0.0f);
  float open = 1.0f / (1.0f + sunk * (0.35f + 0.25f * sunk));
  vec3 skylight = mix(scenery.horizon, scenery.zenith, 0.65f) * (0.45f + 0.4f * normal.z) + 0.04f;
  // What sunlit slopes throw back has their colour, and so deepens the shade instead of greying it.
  vec3 bounced = scenery.sunlight * ground.colour * (0.16f - 0.12f * dot(vec2(normal), vec2(scenery.sun)));
  float level_share = max(scenery.sun.z, 0.3f);
  vec3 direct = scenery.sunlight * (0.68f * facing * sunlit / sqrt(level_share * (0.6f * level_share + 0.4f * facing)));
  vec3 light = ground.colour * (direct * (0.6f + 0.4f * open) + (skylight + bounced) * open);

  vec3 halfway = normalize(scenery.sun - direction);
  float gleam = fifth_power(fifth_power(max(dot(normal, halfway), 0.0f)));
  light += scenery.sunlight * (0.12f * gleam * sunlit * min(4.0f * facing, 1.0f));
  if (ground.inside <= 0.0f) return light;

  // The inside of the set is polished, and mirrors the sky and the slopes around it.
  vec3 mirrored = vec3(vec2(direction), -direction.z);
  float mirror = 0.1f + 0.9f * fifth_power(1.0f - mirrored.z);
  vec3 reflection = mix(0.12f * skylight, sky_light(mirrored), openness(ground, mirrored, REFLECTION_SPREAD, stagger));
  return mix(light, reflection, mirror * ground.inside * fifth_power(normal.z));
}

// Leaves all but the brightest light as it is, and takes the rest smoothly to white.
vec3 toned(vec3 light) {
  vec3 excess = max(light - 0.6f, 0.0f);
  return light - excess + excess / sqrt(1.0f + 6.25f * excess * excess);
}

vec3 ray_of(Volley volley, int x, int y) {
  return scenery.forward + scenery.right * (float(volley.sheet_x + x) + volley.shift_x) +
         scenery.down * (float(volley.sheet_y + y) + volley.shift_y);
}

// The light along a march that is done.
vec3 light_along(March march, float stagger) {
  vec3 direction = normalize(march.ray);
  if (march.depth >= scenery.farthest) return toned(sky_light(direction));
  Ground ground = ground_at(march);
  vec3 light = through_haze(ground_light(ground, direction, stagger), ground.place, direction, depth_of_hit(march));
  return mix(ground.colour, toned(light), scenery.strength);
}
