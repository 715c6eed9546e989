#include "colour/palettes/colour_space.hpp"

#include <algorithm>
#include <cmath>

namespace mandelscope::colour {

double srgb_from_linear(double light) {
  return light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
}

double linear_from_srgb(double code) {
  return code <= 0.04045 ? code / 12.92 : std::pow((code + 0.055) / 1.055, 2.4);
}

LinearRgb to_linear(Rgba8 colour) {
  const auto light = [](std::uint8_t code) { return static_cast<float>(linear_from_srgb(code / 255.0)); };
  return {light(colour.r), light(colour.g), light(colour.b)};
}

Rgba8 to_srgb(LinearRgb colour) {
  const auto code = [](float light) {
    return static_cast<std::uint8_t>(std::lround(255 * srgb_from_linear(std::clamp(light, 0.0F, 1.0F))));
  };
  return {code(colour.r), code(colour.g), code(colour.b)};
}

Oklab to_oklab(LinearRgb colour) {
  const double l = std::cbrt(0.4122214708 * colour.r + 0.5363325363 * colour.g + 0.0514459929 * colour.b);
  const double m = std::cbrt(0.2119034982 * colour.r + 0.6806995451 * colour.g + 0.1073969566 * colour.b);
  const double s = std::cbrt(0.0883024619 * colour.r + 0.2817188376 * colour.g + 0.6299787005 * colour.b);
  return {0.2104542553 * l + 0.7936177850 * m - 0.0040720468 * s,
          1.9779984951 * l - 2.4285922050 * m + 0.4505937099 * s,
          0.0259040371 * l + 0.7827717662 * m - 0.8086757660 * s};
}

LinearRgb from_oklab(const Oklab& colour) {
  const auto cube = [](double x) { return x * x * x; };
  const auto clip = [](double x) { return static_cast<float>(std::clamp(x, 0.0, 1.0)); };
  const double l = cube(colour.x + 0.3963377774 * colour.y + 0.2158037573 * colour.z);
  const double m = cube(colour.x - 0.1055613458 * colour.y - 0.0638541728 * colour.z);
  const double s = cube(colour.x - 0.0894841775 * colour.y - 1.2914855480 * colour.z);
  return {clip(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
          clip(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
          clip(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s)};
}

}  // namespace mandelscope::colour
