// Coordinates as people post them: "re, im, zoom, iterations" in that order, or with labels in any order.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats/formulas.hpp"
#include "formats/importer.hpp"
#include "formats/labels.hpp"
#include "formats/number_list.hpp"
#include "formats/numbers.hpp"
#include "formats/text.hpp"
#include "model/limits.hpp"

namespace mandelscope {
namespace {

// Turns the centre's list into fields of their own.
Fields fields_in(const std::vector<Field>& labelled) {
  std::vector<Field> fields;
  for (const Field& field : labelled) {
    if (field.key != "centre") {
      fields.push_back(field);
      continue;
    }
    std::array<std::string_view, 4> keys = {"re", "im", "zoom", "iterations"};
    const std::vector<std::string> numbers = field.located([&] { return split_numbers(field.value); });
    if (numbers.size() < 2 || numbers.size() > keys.size()) {
      refuse_line(field.line, excerpt(field.value) + " is not re, im, and optionally zoom and iterations");
    }
    // After an @ people give the view's size. So they do where the number is too small to be a zoom.
    const double log2_least_zoom = contains(field.value, "@") ? 0 : kMinZoomLog10 * std::log2(10.0);
    if (numbers.size() > 2 &&
        Field{"zoom", numbers[2], field.line}.number().log2_abs() < log2_least_zoom - 1e-9)
      keys[2] = "size";
    for (std::size_t i = 0; i < numbers.size(); ++i)
      fields.push_back({std::string(keys[i]), numbers[i], field.line});
  }
  return Fields(std::move(fields));
}

Field without_ending(Field field, std::string_view endings) {
  if (!field.value.empty() && is_one_of(field.value.back(), endings)) field.value.pop_back();
  return field;
}

// A width or a size may also be that of the picture.
bool is_in_pixels(const Field& extent) {
  constexpr double kFewestPixels = 32;
  const bool is_pair =
      (contains(extent.value, "x") || contains(extent.value, "\u00d7") || contains(extent.value, "pixel")) &&
      !contains(extent.value, "10^");
  return is_pair || extent.number().log2_abs() >= std::log2(kFewestPixels);
}

std::optional<Decimal> read_zoom(const Fields& fields) {
  if (const Field* zoom = fields.find("zoom")) return without_ending(*zoom, "x").zoom();
  if (const Field* radius = fields.find("radius")) return radius->zoom_for_extent(2);
  for (const std::string_view key : {"height", "size"}) {
    for (const Field& extent : fields.all()) {
      if (extent.key == key && !is_in_pixels(extent)) return extent.zoom_for_extent(4);
    }
  }
  return std::nullopt;
}

Fractal read_fractal(const Fields& fields) {
  Fractal fractal;
  const Field name = fields.get("formula", "mandelbrot");
  const std::string text = name.value.substr(0, name.value.rfind(" set"));
  if (text != "julia") fractal.formula = formula_in(name, text);
  if (const Field power = fields.get("power", "2"); power.real() != 2) {
    if (!fractal.formula.is_quadratic())
      power.refuse_formula(fmt::format("{} of power {}", name.value, power.value));
    fractal.formula = formula_of(power, "P", whole_power(power, name.value));
  }
  // Viewers keep a constant in their links while they show the Mandelbrot set.
  const Field constant = fields.get("julia", "");
  if (constant.is("0") || constant.is("false") || (name.line > 0 && text == "mandelbrot")) return fractal;
  if (fields.find("julia re") != nullptr) {
    fractal.julia = {fields.require("julia re").coordinate(),
                     without_ending(fields.require("julia im"), "i").coordinate()};
  } else if (constant.line > 0) {
    fractal.julia = constant.located([&] { return parse_point(constant.value); });
  } else if (text == "julia") {
    name.refuse("the constant is missing: give it as Julia = RE, IM");
  }
  return fractal;
}

// It starts like a number, or has a label with a number after it.
bool recognises(std::string_view text) {
  return std::ranges::any_of(labelled_text(text).known, [](const Field& field) {
    const std::string_view number = trimmed(field.value, "+-. ");
    return !number.empty() && is_digit(number.front());
  });
}

Document read(const Source& source) {
  const LabelledText text = labelled_text(source.text);
  const Fields fields = fields_in(text.known);
  for (const Field& field : fields.all()) {
    if (fields.find(field.key) != &field && field.key != "size") field.refuse("is given twice");
  }
  Scene scene{.fractal = read_fractal(fields)};
  if (scene.fractal.julia && fields.find("re") == nullptr) {
    scene.view = home_view(scene.fractal);
  } else {
    scene.view.centre = {fields.require("re").coordinate(),
                         without_ending(fields.require("im"), "i").coordinate()};
  }
  const std::optional<Decimal> zoom = read_zoom(fields);
  scene.view.zoom = zoom.value_or(scene.view.zoom);
  if (const Field limit = fields.get("iterations", "auto"); !limit.is("auto"))
    scene.iterations = limit.iterations();
  Document document{
      .format = "Coordinates", .scene = scene, .has_zoom = zoom || fields.find("re") == nullptr};
  for (const Field& field : text.unknown)
    document.notes.push_back(
        fmt::format("The label {} on line {} was passed over.", excerpt(field.key), field.line));
  return document;
}

}  // namespace

const Importer kCoordinates{recognises, read};

}  // namespace mandelscope
