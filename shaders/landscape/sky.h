// The sky, its clouds and the haze. Valid GLSL and C++. It follows landscape/ground.h.

// The sky's light in a direction that is 1 long, without the sun's disc or clouds. Below the horizon it is the
// haze's colour.
vec3 clear_sky(vec3 direction) {
  float up = max(direction.z, 0.0f);
  float low = 1.0f / (1.0f + up * (7.0f + 70.0f * up));
  float apart = 1.0f - dot(direction, scenery.sun);  // half the square of the angle, nearly
  // The horizon has its own colour towards the sun, and more of the sky's away from it.
  vec3 away = mix(scenery.horizon, scenery.zenith + 0.45f * scenery.horizon, min(0.85f * apart, 0.8f));
  vec3 glow = scenery.sunlight * (scenery.horizon * (0.45f * low + 0.12f) / (1.0f + 9.0f * apart) + 0.25f / (1.0f + 150.0f * apart));
  return mix(scenery.zenith, away, low) + glow;
}

float lattice_noise(int x, int y) {
  uint bits = uint(x) * 0x9e3779b1u + uint(y) * 0x7feb352du;
  bits = (bits ^ (bits >> 15)) * 0x846ca68bu;
  bits = (bits ^ (bits >> 13)) * 0x2c1b3c6du;
  return float(int(bits >> 8)) * (1.0f / 16777216.0f) - 0.5f;
}

float smooth_noise(vec2 at) {
  int x = rounded_down(at.x);
  int y = rounded_down(at.y);
  vec2 part = at - vec2(float(x), float(y));
  part = part * part * (3.0f - 2.0f * part);
  return mix(mix(lattice_noise(x, y), lattice_noise(x + 1, y), part.x),
             mix(lattice_noise(x, y + 1), lattice_noise(x + 1, y + 1), part.x), part.y);
}

#define CLOUD_OCTAVES 7

// The clouds' density, from about -1/2 to 1/2.
float cloud_density(vec2 at) {
  float density = 0.0f;
  float weight = 0.5f;
  for (int octave = 0; octave < CLOUD_OCTAVES; ++octave) {
    density += weight * smooth_noise(at);
    at = vec2(1.7f * at.x - 1.2f * at.y + 3.1f, 1.2f * at.x + 1.7f * at.y + 7.7f);
    weight *= 0.55f;
  }
  return density;
}

// Like the sun, the clouds keep their place on the screen while the ground turns.
vec2 on_clouds(vec3 direction) {
  return vec2(0.8f * dot(direction, normalize(scenery.right)), 0.8f * dot(direction, scenery.ahead));
}

vec3 sky_light(vec3 direction) {
  vec3 light = clear_sky(direction);
  if (direction.z <= 0.0f) return light;
  float apart = 1.0f - dot(direction, scenery.sun);
  vec3 disc = scenery.sunlight * 4.0f * smoothstep(0.0f, 0.02f, direction.z) / (1.0f + 1e8f * apart * apart);
  if (scenery.clouds <= 0.0f) return light + disc;
  vec2 at = on_clouds(direction) / (direction.z + 0.13f) + vec2(11.3f, 4.6f);
  float density = cloud_density(at);
  float thickness = density + 0.62f * scenery.clouds - 0.31f;
  float cover = smoothstep(0.0f, 0.22f, thickness) * smoothstep(0.02f, 0.13f, direction.z) *
                min(8.0f * scenery.clouds, 0.92f);
  // A cloud is bright where it thins out towards the sun.
  float sunlit = clamp(0.6f + 3.5f * (density - cloud_density(at + 0.12f * on_clouds(scenery.sun))) - 1.2f * thickness,
                       0.0f, 1.0f);
  vec3 cloud = mix(scenery.zenith, scenery.horizon, 0.5f) * 0.85f +
               scenery.sunlight * scenery.horizon * sunlit * (0.42f + 0.8f / (1.0f + 10.0f * apart));
  return mix(light + disc, cloud, cover);
}

// The light of a place, as it reaches the eye from that direction and depth.
vec3 through_haze(vec3 light, vec3 place, vec3 direction, float depth) {
  float way = length(place - scenery.eye);
  float air = 0.04f * max(way - 2.0f, 0.0f);
  // Mist lies in the valleys, and thins out exponentially above them.
  float drop = max(abs(scenery.eye.z - place.z), 1e-4f) / scenery.mist_height;
  float mist = 0.4f * way * exp((scenery.bottom - min(place.z, scenery.eye.z)) / scenery.mist_height) * (1.0f - exp(-drop)) / drop;
  // Blue scatters most, which tints the middle distance.
  vec3 kept = exp(vec3(-0.55f, -0.85f, -1.45f) * (scenery.haze * (air + mist)));
  // With any haze or none, the ground fades out before it ends.
  float left = smoothstep(1.0f, 10.0f, scenery.farthest / depth);
  return mix(clear_sky(direction), light, kept * left);
}
