#include "formats/shades.hpp"

#include <fmt/format.h>

#include "formats/palettes/colours.hpp"
#include "formats/text/text.hpp"

namespace mandelscope::formats {
namespace {

// Three of eight bits would leave a float no room for the rounding of the painter.
constexpr int kTrueLevels = 128;
constexpr int kFirstTrueShade = 8 * kTrueLevels * kTrueLevels;

}  // namespace

void set_colouring(Recipe& recipe, const ShadeRules& rules, std::uint64_t limit) {
  constexpr std::uint64_t kLowLimit = 50;
  const bool reads_limit =
      !rules.inside.empty() ||
      contains(lower_case(recipe.start + recipe.loop + rules.common + rules.outside), "maxit");
  std::string is_inside = rules.inside.empty() ? "" : "inside";
  if (!rules.is_too_late.empty() && (reads_limit || limit <= kLowLimit))
    is_inside.append(is_inside.empty() ? "" : " || ").append(rules.is_too_late);
  recipe.colouring = is_inside.empty()
                         ? fmt::format("{}\n{}\nshade", rules.common, rules.outside)
                         : fmt::format("{}\nif ({})\n{}\nelse\n{}\nendif\nshade", rules.common, is_inside,
                                       rules.inside.empty() ? "shade = -1" : rules.inside, rules.outside);
}

void count_passes(scene::Layer& layer, int uncounted) {
  layer.shift += kShiftToPass - uncounted;
  layer.whole = true;
}

std::string wrapped_shade(double period) {
  return fmt::format("\nshade = real(shade), shade = abs(shade - {0} * floor(shade / {0}))\n", period);
}

std::string true_colour_shade() {
  std::string text = "\nshade = 0\n";
  for (const std::string_view primary : {"red", "green", "blue"}) {
    text += fmt::format(
        "if ({0} > 255)\n{0} = 255\nelseif (({0} > 0) == 0)\n{0} = 0\nendif\n"
        "shade = {1} * shade + floor(real({0}) / {2})\n",
        primary, kTrueLevels, 256 / kTrueLevels);
  }
  return text + fmt::format("shade = shade + {}\n", kFirstTrueShade + 0.5);
}

void add_true_colour(scene::Look& look) {
  scene::Layer of_palette = look.base();
  of_palette.ceiling = kFirstTrueShade - 1;
  of_palette.clear_above_ceiling = true;
  look.layers.clear();
  double unit = kTrueLevels * kTrueLevels;
  for (std::uint8_t Rgba8::*primary : {&Rgba8::r, &Rgba8::g, &Rgba8::b}) {
    std::vector<Rgba8> levels(kTrueLevels, Rgba8{0, 0, 0});
    for (int level = 0; level < kTrueLevels; ++level)
      levels[level].*primary = static_cast<std::uint8_t>((level * 255 + kTrueLevels / 2) / (kTrueLevels - 1));
    scene::Layer layer = banded_look(kTrueLevels).base();
    layer.palette = even_palette(levels);
    layer.blend = look.layers.empty() ? scene::BlendMode::Normal : scene::BlendMode::Add;
    layer.steps = kTrueLevels;
    layer.softens = false;
    layer.scale = 1 / unit;
    layer.shift = -kFirstTrueShade / unit;
    layer.whole = true;
    layer.offset = 0.4 / kTrueLevels;
    look.layers.push_back(layer);
    unit /= kTrueLevels;
  }
  look.layers.push_back(of_palette);
}

}  // namespace mandelscope::formats
