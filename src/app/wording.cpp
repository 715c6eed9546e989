#include "app/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace mandelscope::app {

std::string duration_text(double seconds) {
  if (seconds < 0.00995) return fmt::format("{:.1f} ms", seconds * 1000);
  if (seconds < 0.9995) return fmt::format("{:.0f} ms", seconds * 1000);
  if (seconds < 9.95) return fmt::format("{:.1f} s", seconds);
  if (seconds < 100) return fmt::format("{:.0f} s", seconds);
  if (seconds < 6000) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.1f} h", seconds / 3600);
}

std::string capitalised(std::string words) {
  if (!words.empty())
    words.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(words.front())));
  return words;
}

std::string in_words(std::string_view name) {
  std::string words(name);
  std::ranges::replace(words, '-', ' ');
  return capitalised(words);
}

std::string title_of(const catalogue::Fractal& fractal) {
  if (const catalogue::TypedFormula* typed = fractal.formula.typed())
    return typed->name().empty() ? "Typed formula" : typed->name();
  const catalogue::NamedFormula* known = catalogue::find_named(*fractal.formula.lines());
  return known != nullptr ? std::string(known->title) : fractal.formula.lines()->text();
}

std::string summary_of(const scene::Scene& scene) {
  const graph::Lines* lines = scene.fractal.formula.lines();
  const std::string title = lines == nullptr || catalogue::find_named(*lines) != nullptr
                                ? title_of(scene.fractal)
                            : lines->lines().size() > 1 ? "Hybrid"
                                                        : "Formula";
  return fmt::format("{}{}zoom {}", scene.fractal.formula == catalogue::Formula() ? "" : title + ", ",
                     scene.fractal.julia ? "Julia set, " : "", scene::zoom_text(scene.view.zoom));
}

std::string device_text(const render::DeviceInfo& device) {
  std::string name = device.name;
  for (const std::string_view filler : {"(R)", "(TM)", "(tm)", "Mesa ", " Processor"}) {
    for (std::size_t at = 0; (at = name.find(filler)) != std::string::npos;) name.erase(at, filler.size());
  }
  name.erase(std::min({name.size(), name.find(" ("), name.find('/'), name.find(" @")}));
  return fmt::format("{}: {}", render::title_of(device.backend), name);
}

}  // namespace mandelscope::app
