#include "colour/look_blend.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "colour/contrast.hpp"
#include "colour/palettes/colour_space.hpp"
#include "colour/palettes/opacity.hpp"
#include "colour/palettes/palettes.hpp"

namespace mandelscope::colour {
namespace {

// Interpolates by equal factors, where the numbers allow it.
double scale_between(double from, double to, double amount) {
  return from * to > 0 ? from * std::pow(to / from, amount) : std::lerp(from, to, amount);
}

Rgba8 colour_between(LinearRgb from, LinearRgb to, double amount) {
  return to_srgb(from_oklab(to_oklab(from) * (1 - amount) + to_oklab(to) * amount));
}

Rgba8 colour_between(Rgba8 from, Rgba8 to, double amount) {
  return from == to ? from : colour_between(to_linear(from), to_linear(to), amount);
}

scene::Palette palette_between(const scene::Layer& from, const scene::Layer& to, double amount) {
  if (from.palette == to.palette) return from.palette;
  const int count = from.steps > 0 ? from.steps : scene::Layer::kMaxSteps / 4;
  const std::vector<LinearRgb> first = sample_palette(from.palette, count);
  const std::vector<LinearRgb> second = sample_palette(to.palette, count);
  const auto opacity_between = [&](double position) {
    return std::lerp(opacity_at(from.palette, position), opacity_at(to.palette, position), amount);
  };
  scene::Palette palette;
  for (int i = 0; i < count; ++i) {
    const double position = static_cast<double>(i) / count;
    palette.stops.push_back(
        {position, colour_between(first[i], second[i], amount), opacity_between(position)});
  }
  // A ramp ends on its own colour, not on its first.
  const double end = std::nextafter(1.0, 0.0);
  palette.stops.push_back({1,
                           colour_between(colour_at(from.palette, end), colour_at(to.palette, end), amount),
                           opacity_between(end)});
  return palette;
}

double shown_opacity(const scene::Layer& layer) {
  return layer.visibility == scene::Visibility::Hidden ? 0 : layer.opacity;
}

// All but its mask.
scene::Layer layer_between(const scene::Layer& from, const scene::Layer& to, double amount) {
  scene::Layer layer = from;
  if (from.visibility == scene::Visibility::Hidden) layer.visibility = to.visibility;
  layer.opacity = std::lerp(shown_opacity(from), shown_opacity(to), amount);
  layer.palette = palette_between(from, to, amount);
  for (const auto member : {&scene::Layer::cycles, &scene::Layer::cycle_length, &scene::Layer::scale})
    layer.*member = scale_between(from.*member, to.*member, amount);
  for (const auto member : {&scene::Layer::offset, &scene::Layer::outline, &scene::Layer::shift})
    layer.*member = std::lerp(from.*member, to.*member, amount);
  scene::PictureTrap& trap = layer.picture_trap;
  trap.centre += (to.picture_trap.centre - trap.centre) * amount;
  trap.width = scale_between(trap.width, to.picture_trap.width, amount);
  trap.degrees += std::remainder(to.picture_trap.degrees - trap.degrees, 360) * amount;
  if (from.least && to.least) layer.least = std::lerp(*from.least, *to.least, amount);
  if (from.ceiling && to.ceiling) layer.ceiling = std::lerp(*from.ceiling, *to.ceiling, amount);
  return layer;
}

// Blends two looks' layers, or two layers' masks. A layer that only one side has fades.
std::vector<scene::Layer> layers_between(const std::vector<scene::Layer>& from,
                                         const std::vector<scene::Layer>& to, double amount) {
  const bool loses_layers = from.size() > to.size();
  std::vector<scene::Layer> layers = loses_layers ? from : to;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    if (i < std::min(from.size(), to.size())) {
      layers[i] = layer_between(from[i], to[i], amount);
      layers[i].mask = layers_between(from[i].mask, to[i].mask, amount);
    } else {
      layers[i].opacity *= loses_layers ? 1 - amount : amount;
    }
  }
  return layers;
}

scene::Finishing finishing_between(const scene::Finishing& from, const scene::Finishing& to, double amount) {
  scene::Finishing finishing;
  for (const auto member :
       {&scene::Finishing::exposure, &scene::Finishing::contrast, &scene::Finishing::saturation,
        &scene::Finishing::vignette, &scene::Finishing::vignette_start, &scene::Finishing::glow,
        &scene::Finishing::glow_size, &scene::Finishing::glow_threshold}) {
    finishing.*member = std::lerp(from.*member, to.*member, amount);
  }
  finishing.hue_degrees = from.hue_degrees + std::remainder(to.hue_degrees - from.hue_degrees, 360) * amount;
  return finishing;
}

// The layers and masks that are drawn on the way from one look to the other.
scene::Look with_layers_of_both(scene::Look look, const scene::Look& other) {
  for (std::size_t i = 0; i < other.layers.size(); ++i) {
    if (i == look.layers.size()) look.layers.push_back(other.layers[i]);
    if (look.layers[i].mask.empty()) look.layers[i].mask = other.layers[i].mask;
  }
  return look;
}

scene::Lighting lighting_between(const scene::Lighting& from, const scene::Lighting& to, double amount) {
  scene::Lighting lighting;
  for (const auto member :
       {&scene::Lighting::distance_shading, &scene::Lighting::line_width, &scene::Lighting::slope_lighting,
        &scene::Lighting::height, &scene::Lighting::gloss, &scene::Lighting::shine,
        &scene::Lighting::fine_shading, &scene::Lighting::softening}) {
    lighting.*member = std::lerp(from.*member, to.*member, amount);
  }
  lighting.light_degrees =
      from.light_degrees + std::remainder(to.light_degrees - from.light_degrees, 360) * amount;
  lighting.shadow_tint = colour_between(from.shadow_tint, to.shadow_tint, amount);
  return lighting;
}

const char* difference_in_kind(const scene::Layer& a, const scene::Layer& b) {
  if (a.source != b.source) return "source";
  if (a.source == scene::ColourSource::Picture && !a.picture_trap.shows_same_picture(b.picture_trap))
    return "picture";
  if (a.source != scene::ColourSource::Picture && scene::statistic_of(a) != scene::statistic_of(b))
    return "statistic of the orbit";
  if (a.mapping != b.mapping || a.whole != b.whole || a.least.has_value() != b.least.has_value())
    return "mapping";
  if (a.blend != b.blend) return "blend mode";
  if (a.steps != b.steps) return "number of steps";
  if ((a.outline > 0) != (b.outline > 0)) return "outline";
  if (a.repeats != b.repeats || a.softens != b.softens) return "way of repeating";
  if (a.ceiling.has_value() != b.ceiling.has_value() || a.clear_above_ceiling != b.clear_above_ceiling)
    return "ceiling";
  return nullptr;
}

}  // namespace

std::optional<std::string> obstacle_to_blending(const scene::Look& from, const scene::Look& to) {
  if (from.contrast != to.contrast) return "the contrast is set in another way";
  if (scene::shown_alone(from) != scene::shown_alone(to)) return "a layer is shown alone";
  if (from.transparency.part != to.transparency.part) return "another part is transparent";
  const auto difference_of = [&](const scene::Layer& a, const scene::Layer& b) {
    const char* difference = difference_in_kind(a, b);
    const bool fits_alike = scene::is_fitted(a, from.contrast) == scene::is_fitted(b, to.contrast);
    return difference != nullptr || fits_alike ? difference : "contrast";
  };
  for (std::size_t i = 0; i < std::min(from.layers.size(), to.layers.size()); ++i) {
    const scene::Layer& a = from.layers[i];
    const scene::Layer& b = to.layers[i];
    if (const char* difference = difference_of(a, b))
      return fmt::format("layer {} has another {}", i + 1, difference);
    if (a.mask.empty() || b.mask.empty()) continue;
    if (const char* difference = difference_of(a.mask.front(), b.mask.front()))
      return fmt::format("the mask of layer {} has another {}", i + 1, difference);
  }
  if (!scene::statistics_fit(with_layers_of_both(from, to)))
    return "together they have too many statistics of the orbit";
  return std::nullopt;
}

scene::Look blend(const scene::Look& from, const scene::Look& to, double amount) {
  if (amount <= 0 || amount >= 1 || from == to || obstacle_to_blending(from, to))
    return amount < 0.5 ? from : to;
  scene::Look look = from.layers.size() > to.layers.size() ? from : to;
  look.layers = layers_between(from.layers, to.layers, amount);
  look.finishing = finishing_between(from.finishing, to.finishing, amount);
  look.range = blend(scene::Contrast{from.range}, scene::Contrast{to.range}, amount).range;
  look.offset = std::lerp(from.offset, to.offset, amount);
  look.animation = std::lerp(from.animation, to.animation, amount);
  look.lighting = lighting_between(from.lighting, to.lighting, amount);
  look.interior = colour_between(from.interior, to.interior, amount);
  look.transparency.ground_share =
      std::lerp(from.transparency.ground_share, to.transparency.ground_share, amount);
  look.transparency.backing = colour_between(from.transparency.backing, to.transparency.backing, amount);
  return look;
}

Rgba8 blend(Rgba8 from, Rgba8 to, double amount) {
  return colour_between(from, to, amount);
}

}  // namespace mandelscope::colour
