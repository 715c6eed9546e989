#include "landscape/scenery.hpp"

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/trigonometric.hpp>

#include "colour/paint/style.hpp"
#include "colour/palettes/colour_space.hpp"

namespace mandelscope::landscape {
namespace {

// The depth at which the ground ends. That is within a few pixels of the horizon, where it has faded out.
constexpr double kFarthest = 300;

struct Extent {
  double relief = 0;      // from the lowest ground to the highest, in half-heights
  double above_zero = 0;  // the share of the relief that lies above height 0
  double growth = 0;      // this and the next are as in Profile
  float largest_correction = 0;
};

// The range of a landform's heights. Height 0 is where the view is steered, so the set's edge lies near it.
Extent extent_of(scene::Landform shape) {
  if (shape == scene::Landform::Mountains) return {0.62, 0.4, 6, 0.85F};
  return shape == scene::Landform::Canyons ? Extent{0.22, 1, 0, 1.2F} : Extent{0.26, 0, 0, 1.2F};
}

vec3 light_of(Rgba8 colour) {
  const LinearRgb light = colour::to_linear(colour);
  return {light.r, light.g, light.b};
}

// A low sun shines through more air, which takes out its blue.
vec3 sunlight_at(double elevation) {
  const glm::dvec3 extinction(0, 0.075, 0.19);
  const glm::dvec3 light = glm::exp(-extinction * (1 / (std::sin(elevation) + 0.07) - 0.6));
  return light / std::sqrt(light.g) * 1.15;
}

}  // namespace

double strength_of(const scene::View& view) {
  constexpr double kFullTilt = 35;  // degrees
  return glm::smoothstep(0.0, kFullTilt, view.tilt);
}

Scenery scenery_of(const scene::Scene& scene, Size picture, const Lattice& lattice) {
  // The ground stays below this share of the eye's height, so that the eye is never in it.
  constexpr double kHeadroom = 0.6;
  const scene::Landscape& settings = scene.landscape;
  const auto level = [&](double right, double up) {
    return glm::dvec3(lattice.from_screen() * glm::dvec2(right, up), 0);
  };
  const glm::dvec3 zenith(0, 0, 1);
  const double tilt = glm::radians(scene.view.tilt);
  const glm::dvec3 forward = level(0, std::sin(tilt)) - zenith * std::cos(tilt);
  const glm::dvec3 up = level(0, std::cos(tilt)) + zenith * std::sin(tilt);
  const glm::dvec3 eye = -forward * scene::kCameraDistance;
  const double pixel = 2 / (scene::kCameraDistance * picture.height);

  const double strength = strength_of(scene.view);
  const Extent extent = extent_of(settings.shape);
  const double relief = extent.relief * settings.height * strength;
  const double top = std::min(relief * extent.above_zero, kHeadroom * eye.z);
  const double elevation = glm::radians(settings.sun_elevation);
  const double bearing = glm::radians(settings.sun_degrees);
  return {
      .eye = eye,
      .relief = static_cast<float>(relief),
      .forward = forward,
      .bottom = static_cast<float>(top - relief),
      .right = level(pixel, 0),
      .farthest = kFarthest,
      .down = -up * pixel,
      .strength = static_cast<float>(strength),
      .ahead = level(0, 1),
      .haze = static_cast<float>(settings.haze),
      .sun = level(std::cos(bearing), std::sin(bearing)) * std::cos(elevation) + zenith * std::sin(elevation),
      .clouds = static_cast<float>(settings.clouds),
      .sunlight = sunlight_at(elevation),
      .mist_height = static_cast<float>(0.15 * relief + 0.01),
      .zenith = light_of(settings.sky),
      .growth = static_cast<float>(extent.growth),
      .horizon = light_of(settings.horizon)};
}

Profile profile_of(const scene::Scene& scene, const Scenery& scenery, const scene::Contrast& contrast) {
  const scene::Sample origin = colour::sample_with_value(contrast.range.low);
  const double knee = std::clamp(contrast.range.knee, 1e-6, 1e6);
  return {.origin_low = origin.low,
          .origin_high = origin.high,
          .per_knee = static_cast<float>(1 / (colour::span_of(contrast.range) * knee)),
          .per_octave = static_cast<float>(1 / std::log2(1 + 1 / knee)),
          .source = static_cast<int>(scene.landscape.source),
          .shape = static_cast<int>(scene.landscape.shape),
          .bottom = scenery.bottom,
          .relief = scenery.relief,
          .growth = scenery.growth,
          .largest_correction = extent_of(scene.landscape.shape).largest_correction};
}

scene::Look ground_look(const scene::Scene& scene, const Lattice& lattice) {
  scene::Look look = scene.look;
  scene::Lighting& lighting = look.lighting;
  const double flatness = 1 - strength_of(scene.view);
  const double angle = glm::radians(lighting.light_degrees);
  const glm::dvec2 light = lattice.from_screen() * glm::dvec2(std::cos(angle), std::sin(angle));
  lighting.light_degrees = glm::degrees(std::atan2(-light.y, light.x));
  lighting.slope_lighting *= flatness;
  lighting.shine *= flatness;
  lighting.distance_shading *= std::lerp(0.5, 1.0, flatness);
  look.finishing = {};
  return look;
}

}  // namespace mandelscope::landscape
