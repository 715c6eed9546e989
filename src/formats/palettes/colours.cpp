#include "formats/palettes/colours.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "colour/palettes/colour_space.hpp"
#include "colour/palettes/palettes.hpp"
#include "formats/text/encoding.hpp"
#include "formats/text/text.hpp"
#include "formula/catalogue/situation.hpp"

namespace mandelscope::formats {

Rgba8 colour_from_items(const Field& list, std::size_t first) {
  const auto level = [&](std::size_t i) {
    return static_cast<std::uint8_t>(list.item(first + i).whole(0, 255));
  };
  return {level(0), level(1), level(2)};
}

std::vector<Rgba8> colours_from_items(const Field& list) {
  if (list.items.empty() || list.items.size() % 3 != 0) list.refuse("needs three numbers for each colour");
  std::vector<Rgba8> colours;
  for (std::size_t i = 0; i < list.items.size(); i += 3) colours.push_back(colour_from_items(list, i));
  return colours;
}

Rgba8 colour_from_hex(const Field& field) {
  std::string digits = lower_case(trimmed(field.value, " #"));
  if (digits.size() == 6) digits += "ff";
  if (digits.size() != 8 || !consists_of(digits, "0123456789abcdef")) {
    field.refuse(excerpt(field.value) + " is not a colour such as #ff8000");
  }
  const auto level = [&](std::size_t i) {
    return static_cast<std::uint8_t>(std::stoi(digits.substr(2 * i, 2), nullptr, 16));
  };
  return {level(0), level(1), level(2), level(3)};
}

scene::Palette even_palette(const std::vector<Rgba8>& colours) {
  scene::Palette palette;
  for (const Rgba8 colour : colours) {
    const double position = static_cast<double>(palette.stops.size()) / static_cast<double>(colours.size());
    palette.stops.push_back({position, colour});
  }
  return palette;
}

std::vector<Rgba8> even_colours(const scene::Palette& palette, int count) {
  std::vector<Rgba8> colours;
  for (const LinearRgb colour : colour::sample_palette(palette, count))
    colours.push_back(colour::to_srgb(colour));
  return colours;
}

Rgba8 between(Rgba8 from, Rgba8 to, double share) {
  const auto level = [share](double a, double b) {
    return static_cast<std::uint8_t>(std::lround(std::lerp(a, b, share)));
  };
  return {level(from.r, to.r), level(from.g, to.g), level(from.b, to.b)};
}

scene::Palette blended_in_srgb(const scene::Palette& palette, Easing easing) {
  constexpr std::size_t kEnoughStops = 512;
  const std::vector<scene::ColourStop>& stops = palette.stops;
  const auto parts = static_cast<int>(std::clamp<std::size_t>(kEnoughStops / stops.size(), 1, 8));
  scene::Palette blended{palette.name};
  for (std::size_t index = 0; index < stops.size(); ++index) {
    const scene::ColourStop& from = stops[index];
    const scene::ColourStop& to = stops[(index + 1) % stops.size()];
    const double width = (index + 1 < stops.size() ? to.position : 1) - from.position;
    for (int part = 0; part < (width > 0 ? parts : 1); ++part) {
      const double share = 1.0 * part / parts;
      const double eased = easing == Easing::Cosine ? (1 - std::cos(std::numbers::pi * share)) / 2 : share;
      blended.stops.push_back({from.position + width * share, between(from.colour, to.colour, eased)});
    }
  }
  return blended;
}

double shift_to_count(const catalogue::Fractal& fractal, double bailout) {
  const auto recurrence = catalogue::recurrence_of(fractal);
  if (!recurrence->is_lines) return kShiftToPass;
  const catalogue::OwnTest test =
      fractal.formula.typed() != nullptr ? catalogue::own_test_of(fractal) : catalogue::OwnTest{bailout};
  return std::log(std::log(std::max(test.bailout, 1.02)) / 2) /
             recurrence->power_map->lines.mean_log_degree() -
         test.passes_ahead;
}

std::string one_line_name(const scene::Palette& palette) {
  const std::string name = plain_text(palette.name);  // with the line ends that a reader will see
  const std::vector<std::string_view> lines = split(name, "\n");
  return lines.empty() ? "Mandelscope" : std::string(lines.front());
}

void sort_by_position(std::vector<scene::ColourStop>& stops) {
  std::stable_sort(stops.begin(), stops.end(), [](const scene::ColourStop& a, const scene::ColourStop& b) {
    return a.position < b.position;
  });
}

scene::Look banded_look(double cycle_length) {
  scene::Look look{.layers = {scene::Layer()}, .lighting = {.distance_shading = 0, .slope_lighting = 0}};
  look.base().mapping = scene::Mapping::Linear;
  look.contrast = scene::ContrastMode::Off;
  look.base().cycle_length = std::clamp(cycle_length, 1e-9, 1e15);
  look.interior = {0, 0, 0};
  return look;
}

}  // namespace mandelscope::formats
