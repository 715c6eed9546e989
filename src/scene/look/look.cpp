#include "scene/look/look.hpp"

#include <array>

namespace mandelscope::scene {

Look carried(Look look) {
  if (look.contrast == ContrastMode::Locked) look.contrast = ContrastMode::Automatic;
  return look;
}

bool is_interior(ColourSource source) {
  return source >= ColourSource::InteriorPeriod;
}

bool is_typed(ColourSource source) {
  return source >= ColourSource::OrbitMean && source <= ColourSource::OrbitLast;
}

bool is_fitted(const Layer& layer, ContrastMode contrast) {
  if (layer.source != ColourSource::EscapeValue && layer.source != ColourSource::Count) return false;
  return layer.mapping == Mapping::Histogram || (layer.follows_contrast && contrast != ContrastMode::Off);
}

Layer layer_of(ColourSource source, Palette palette) {
  Layer layer{.source = source, .mapping = Mapping::Linear, .cycle_length = 1};
  layer.palette = std::move(palette);
  if (is_typed(source))
    layer.expression = source == ColourSource::OrbitLeast ? "cabs(z*z - p1)" : "real(u)^2";
  switch (source) {
    case ColourSource::EscapeValue:
    case ColourSource::Count:
      return {.source = source, .palette = layer.palette};
    case ColourSource::Slope:
    case ColourSource::Steepness:
    case ColourSource::Drop:
    case ColourSource::Distance:
    case ColourSource::Nearness:
    case ColourSource::Trap:
    case ColourSource::InteriorTrap:
    case ColourSource::OrbitLeast:
      layer.mapping = Mapping::Log;
      layer.cycle_length = 10;
      break;
    case ColourSource::Rise:
      layer.mapping = Mapping::Arctangent;
      layer.scale = 0.01;
      layer.cycle_length = 4;
      break;
    case ColourSource::AtomDomain:
    case ColourSource::InteriorPeriod:
    case ColourSource::InteriorAtomDomain:
      // The golden ratio keeps any few whole numbers far apart on the ring.
      layer.cycle_length = 1.618034;
      break;
    default:
      break;
  }
  return layer;
}

std::span<const std::string_view> source_names() {
  static constexpr auto kNames = std::to_array<std::string_view>({"escape-value",
                                                                  "count",
                                                                  "slope",
                                                                  "rise",
                                                                  "steepness",
                                                                  "direction",
                                                                  "light",
                                                                  "drop",
                                                                  "distance",
                                                                  "nearness",
                                                                  "stripe",
                                                                  "triangle",
                                                                  "trap",
                                                                  "angle",
                                                                  "atom-domain",
                                                                  "orbit-mean",
                                                                  "orbit-least",
                                                                  "orbit-last",
                                                                  "interior-period",
                                                                  "interior-multiplier",
                                                                  "interior-angle",
                                                                  "interior-trap",
                                                                  "interior-atom-domain"});
  static_assert(kNames.size() == static_cast<std::size_t>(ColourSource::InteriorAtomDomain) + 1);
  return kNames;
}

std::span<const std::string_view> mapping_names() {
  static constexpr auto kNames = std::to_array<std::string_view>(
      {"linear", "square-root", "log", "histogram", "cube-root", "fourth-root", "log-log", "arctangent"});
  static_assert(kNames.size() == static_cast<std::size_t>(Mapping::Arctangent) + 1);
  return kNames;
}

std::span<const std::string_view> blend_mode_names() {
  static constexpr auto kNames =
      std::to_array<std::string_view>({"normal", "multiply", "screen", "overlay", "soft-light", "hard-light",
                                       "add", "darken", "lighten", "difference"});
  static_assert(kNames.size() == static_cast<std::size_t>(BlendMode::Difference) + 1);
  return kNames;
}

}  // namespace mandelscope::scene
