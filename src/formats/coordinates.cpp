// Coordinates as people post them: "re, im, zoom, iterations" in that order, or with labels in any order.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats/field.hpp"
#include "formats/importer.hpp"
#include "formats/number_list.hpp"
#include "formats/text.hpp"
#include "numeric/big_float.hpp"

namespace mandelscope {
namespace {

struct Label {
  std::string_view key;
  std::string_view words;
};

constexpr std::array kLabels = {
    Label{"re", " re real x cx "},
    Label{"im", " im imag imaginary y cy "},
    Label{"zoom", " zoom magnification magn mag "},
    Label{"radius", " radius "},
    Label{"iterations", " iterations iteration iters iter maxiter "},
    Label{"centre", " centre center location coordinates c "},
};

// Empty for a word that is no label.
std::string_view key_of(std::string_view word, std::string_view after) {
  if (word == "x" && trimmed(after.substr(0, 8)).starts_with("10^")) return {};
  for (const Label& label : kLabels) {
    if (word.size() < label.words.size() && contains(label.words, fmt::format(" {} ", word)))
      return label.key;
  }
  return {};
}

// Each label with the text up to the next. What precedes the first label is the centre, unless it is a title.
std::vector<Field> labelled_fields(const std::string& text) {
  std::vector<Field> fields = {{"centre", "", 1}};
  int line = 1;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
    for (end = at + 1; is_letter(text[at]) && is_letter(text[end]);) ++end;
    const std::string_view word = std::string_view(text).substr(at, end - at);
    const std::string_view key = is_letter(text[at]) ? key_of(word, std::string_view(text).substr(end)) : "";
    if (key.empty()) {
      if (word != "part") fields.back().value += word;
    } else if (text.compare(at - (at > 0 ? 1 : 0), 3, "(c)") == 0) {  // as in Re(c)
      continue;
    } else {
      fields.push_back({std::string(key), "", line});
      check_value_count(fields.size(), line);
    }
    if (word == "\n") ++line;
  }
  for (Field& field : fields) field.value = std::string(trimmed(field.value, " \t\n:=,;&@(){}[]\"'"));
  std::erase_if(fields, [](const Field& field) {
    return field.key == "centre" && (field.value.empty() || is_letter(field.value.front()));
  });
  return fields;
}

// Turns the centre's list into fields of their own.
Fields fields_in(std::string_view text) {
  constexpr std::array<std::string_view, 4> kOrder = {"re", "im", "zoom", "iterations"};
  std::vector<Field> fields;
  for (const Field& field : labelled_fields(lower_case(text))) {
    if (field.key != "centre") {
      fields.push_back(field);
      continue;
    }
    const std::vector<std::string> numbers = field.located([&] { return split_numbers(field.value); });
    if (numbers.size() < 2 || numbers.size() > kOrder.size()) {
      refuse_line(field.line, excerpt(field.value) + " is not re, im, and optionally zoom and iterations");
    }
    for (std::size_t i = 0; i < numbers.size(); ++i)
      fields.push_back({std::string(kOrder[i]), numbers[i], field.line});
  }
  return Fields(std::move(fields));
}

// A radius is half the height.
Decimal zoom_for_radius(const Field& radius) {
  const Decimal value = radius.number();
  if (value.is_zero()) radius.refuse("must be above 0");
  return radius.located([&] {
    Decimal zoom = (BigFloat(2, 64) / BigFloat(value, 64)).to_decimal(15);
    check_zoom(zoom);
    return zoom;
  });
}

// It starts like a number, or has a label with a number after it.
bool recognises(std::string_view text) {
  const std::vector<Field> fields = labelled_fields(lower_case(text));
  return std::any_of(fields.begin(), fields.end(), [](const Field& field) {
    const std::string_view number = trimmed(field.value, "+-. ");
    return !number.empty() && is_digit(number.front());
  });
}

Document read(const Source& source) {
  const Fields fields = fields_in(source.text);
  for (const Field& field : fields.all()) {
    if (fields.find(field.key) != &field) field.refuse("is given twice");
  }
  Field imaginary = fields.require("im");
  if (imaginary.value.ends_with('i')) imaginary.value.pop_back();
  Scene scene{.view = {{fields.require("re").coordinate(), imaginary.coordinate()}}};
  const Field* zoom = fields.find("zoom");
  const Field* radius = fields.find("radius");
  if (radius != nullptr) scene.view.zoom = zoom_for_radius(*radius);
  if (zoom != nullptr) scene.view.zoom = zoom->zoom();
  if (const Field limit = fields.get("iterations", "auto"); !limit.is("auto"))
    scene.iterations = limit.iterations();
  return {.format = "Coordinates", .scene = scene, .has_zoom = zoom != nullptr || radius != nullptr};
}

}  // namespace

const Importer kCoordinates{recognises, read};

}  // namespace mandelscope
