#include "app/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "base/read_double.hpp"

namespace mandelscope::app {
namespace {

// Rewrites Fractint's bars, which square. "|z| <= 4" becomes "|z| <= 2", and any other "|z|" becomes "|z|^2".
std::string with_plain_bars(std::string_view test) {
  for (const std::string_view start : {"|z| <= ", "|z - before| > "}) {
    if (!test.starts_with(start)) continue;
    double norm = 0;
    const auto [end, error] = read_double(test.data() + start.size(), test.data() + test.size(), norm);
    const std::string_view rest = test.substr(end - test.data());
    if (error != std::errc() || norm < 0 || !(rest.empty() || rest.starts_with(" && "))) break;
    const std::string bound = fmt::format("{}{:g}", start, std::sqrt(norm));
    return rest.empty() ? bound : bound + " && " + with_plain_bars(rest.substr(4));
  }
  std::string text;
  for (const char letter : test) {
    const bool closes = letter == '|' && !text.empty() &&
                        (std::isalnum(static_cast<unsigned char>(text.back())) || text.back() == ')');
    text += closes ? "|^2" : std::string(1, letter);
  }
  return text;
}

}  // namespace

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

std::string in_mathematics(std::string_view choice, const catalogue::TypedFormula& formula) {
  std::string text = with_plain_bars(choice);
  const auto replace = [&](std::string_view word, std::string_view by) {
    for (std::size_t at = 0; (at = text.find(word, at)) != std::string::npos; at += by.size())
      text.replace(at, word.size(), by);
  };
  replace("pixel", "c");
  replace("before", "previous z");
  replace("&&", "and");
  for (int index = 0; index < syntax::kParameters; ++index) {
    if (formula.caption(index).size() == 1) replace(fmt::format("p{}", index + 1), formula.caption(index));
  }
  return text;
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
