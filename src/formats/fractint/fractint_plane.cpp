#include "formats/fractint/fractint_plane.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/fractint/fractint_commands.hpp"
#include "formats/fractint/fractint_modes.hpp"
#include "formats/recipe.hpp"
#include "formats/text/text.hpp"

namespace mandelscope::formats {
namespace {

// None if the entry is not inverted. Its radius is really the radius squared.
std::optional<std::pair<double, std::complex<double>>> inversion_of(const Fields& commands) {
  const Field invert = commands.get("invert", "0").split_at("/");
  if (invert.is("no") || invert.is("n") || invert.item(0).real() == 0) return std::nullopt;
  if (invert.items.size() < 3) invert.refuse_formula("inverted in a circle whose centre is not given");
  return std::pair{invert.item(0).real(), complex_in(invert, 1)};
}

// In lower case, as in "Name (XAXIS_NOPARM) {". Its condition on the parameters is applied and dropped.
std::string declared_symmetry(const Fields& commands, std::string_view formula_text) {
  const std::string heading = lower_case(formula_text.substr(0, formula_text.find('{')));
  const std::size_t open = heading.find('(');
  if (open == std::string::npos) return {};
  const std::string_view name = trimmed(std::string_view(heading).substr(open), "() \t\n");
  const Field parameters = commands.get("params", "0").split_at("/");
  for (std::size_t index = 0; index < parameters.items.size(); ++index) {
    const bool must_be_zero =
        name.ends_with("_noparm") || name.ends_with(index % 2 == 0 ? "_noreal" : "_noimag");
    if (must_be_zero && parameters.items[index].real() != 0) return {};
  }
  return std::string(name.substr(0, name.find('_')));
}

// Fractint computes one part of the screen and copies it, whether or not the formula has that symmetry.
std::string symmetry_of(const Fields& commands, std::string_view formula_text) {
  const std::complex<double> centre = inversion_of(commands).value_or(std::pair{0.0, 0.0}).second;
  const bool is_fine_potential =
      is_set(commands, "potential") && contains(lower_case(commands.require("potential").value), "16bit");
  if (is_fine_potential || centre.imag() != 0 || is_set(commands, "decomp")) return {};
  if (const Field* forced = commands.find("symmetry")) return lower_case(forced->value);
  const std::string declared = declared_symmetry(commands, formula_text);
  const bool is_prevented = has_outside_mode(commands) || commands.get("inside", "").is("fmod") ||
                            commands.get("bailoutest", "").is("manr") ||
                            (declared != "xaxis" && centre.real() != 0);
  return is_prevented ? "" : declared;
}

// The test for the strip that mirrors the one from the axis to the screen's first edge, which is its top or
// its left. Empty if the axis is not on the screen.
std::string is_mirrored_part(std::string_view part, double centre, double to_first_edge) {
  constexpr double kRounding = 1.02;
  const double first = centre + to_first_edge;
  const double last = centre - to_first_edge;
  if (!(first * last < 0)) return {};
  std::string test = fmt::format("{}(pixel) {} 0", part, first > 0 ? '<' : '>');
  if (std::abs(last) <= kRounding * std::abs(first)) return test;
  return fmt::format("{} && abs({}(pixel)) <= {}", test, part, std::abs(first));
}

std::string mirroring_of(const std::string& symmetry, const scene::View& view) {
  const glm::dmat2& axes = view.transform;
  if (std::abs(axes[0].y) + std::abs(axes[1].x) > 1e-9) return {};
  const double half_height = 2 / view.zoom.to_double();
  const std::complex<double> centre = view.centre.rounded();
  const std::string below = is_mirrored_part("imag", centre.imag(), axes[1].y * half_height);
  const std::string right =
      is_mirrored_part("real", centre.real(), -axes[0].x * half_height * kFractintAspect);
  const auto moved = [](const std::string& test, std::string_view image) {
    return test.empty() ? "" : fmt::format("if ({})\npixel = {}\nendif\n", test, image);
  };
  if (symmetry == "origin") return moved(right.empty() ? "" : below, "-pixel");
  return moved(symmetry == "xaxis" || symmetry == "xyaxis" ? below : "", "conj(pixel)") +
         moved(symmetry == "yaxis" || symmetry == "xyaxis" ? right : "", "-conj(pixel)");
}

}  // namespace

std::string fractint_pixel_map(const Fields& commands, const scene::View& view,
                               std::string_view formula_text) {
  std::string text = mirroring_of(symmetry_of(commands, formula_text), view);
  if (const auto inversion = inversion_of(commands))
    text += fmt::format("pixel = ({0}) / conj(pixel - {1}) + {1}\n", inversion->first,
                        literal_of(inversion->second));
  return text;
}

bool has_pi_symmetry(const Fields& commands, std::string_view formula_text) {
  return symmetry_of(commands, formula_text) == "pi";
}

}  // namespace mandelscope::formats
