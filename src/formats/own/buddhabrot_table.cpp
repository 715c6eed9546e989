#include "formats/own/buddhabrot_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/own/table_keys.hpp"
#include "formats/palettes/colours.hpp"
#include "formats/text/toml.hpp"

namespace mandelscope::formats {

using scene::Buddhabrot;

std::string buddhabrot_table(const scene::Scene& scene) {
  if (!scene.buddhabrot) return "";
  const Buddhabrot& settings = *scene.buddhabrot;
  std::array<std::string, 3> colours;
  std::ranges::transform(settings.colours, colours.begin(), hex_string);
  std::string text = fmt::format(
      "\n[buddhabrot]\norbits = \"{}\"\ncolouring = \"{}\"\ncolours = [{}]\ngamma = {}\nsmoothing = {}\n",
      scene::kOrbitsNames.at(static_cast<std::size_t>(settings.orbits)),
      scene::kColouringNames.at(static_cast<std::size_t>(settings.colouring)), fmt::join(colours, ", "),
      toml_float(settings.gamma), toml_float(settings.smoothing));
  if (settings.limits) text += fmt::format("limits = [{}]\n", fmt::join(*settings.limits, ", "));
  if (settings.noise) text += fmt::format("noise = {}\n", toml_float(*settings.noise));
  return text;
}

void read_buddhabrot_table(Keys& keys, scene::Scene& scene) {
  if (!keys.has("buddhabrot")) return;
  Buddhabrot& settings = scene.buddhabrot.emplace();
  const Field& orbits = keys.require("buddhabrot.orbits");
  settings.orbits = static_cast<Buddhabrot::Orbits>(index_of_name(orbits, scene::kOrbitsNames));
  if (const Field* colouring = keys.find("buddhabrot.colouring"))
    settings.colouring =
        static_cast<Buddhabrot::Colouring>(index_of_name(*colouring, scene::kColouringNames));
  if (const Field* colours = keys.find("buddhabrot.colours")) {
    if (colours->items.size() != settings.colours.size()) colours->refuse("takes 3 colours");
    std::ranges::transform(colours->items, settings.colours.begin(), [](const Field& item) {
      const Rgba8 colour = colour_from_hex(item);
      return Rgba8{colour.r, colour.g, colour.b};
    });
  }
  if (const Field* gamma = keys.find("buddhabrot.gamma"))
    settings.gamma = real_within(*gamma, Buddhabrot::kLeastGamma, Buddhabrot::kMostGamma);
  if (const Field* smoothing = keys.find("buddhabrot.smoothing"))
    settings.smoothing = real_within(*smoothing, 0, Buddhabrot::kMostSmoothing);
  if (const Field* limits = keys.find("buddhabrot.limits")) {
    if (limits->items.size() != 2) limits->refuse("takes 2 numbers");
    const int shorter = limits->item(0).whole(1, Buddhabrot::kMaxLimit);
    settings.limits = {static_cast<std::uint64_t>(shorter),
                       static_cast<std::uint64_t>(limits->item(1).whole(shorter, Buddhabrot::kMaxLimit))};
  }
  if (const Field* noise = keys.find("buddhabrot.noise"))
    settings.noise = real_within(*noise, Buddhabrot::kLeastNoise, Buddhabrot::kMostNoise);
  orbits.located([&] { scene::check_limits(scene); });
}

}  // namespace mandelscope::formats
