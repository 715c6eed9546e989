// Coordinates as people post them: "re, im, zoom, iterations" in that order, or with labels in any order.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats/formulas.hpp"
#include "formats/importer.hpp"
#include "formats/pasted/labels.hpp"
#include "formats/pasted/number_list.hpp"
#include "formats/text/encoding.hpp"
#include "formats/text/numbers.hpp"
#include "formats/text/text.hpp"
#include "numeric/big_float.hpp"

namespace mandelscope::formats {
namespace coordinates {
namespace {

// The two ends of "a to b", "a .. b" or "a, b", or nothing for one number.
std::vector<std::string> ends_of_range(const std::string& text) {
  for (const std::string_view mark : {" to ", "..", ","}) {
    const std::size_t at = text.find(mark);
    if (at == std::string::npos) continue;
    std::vector<std::string> ends = {text.substr(0, at), text.substr(at + mark.size())};
    if (mark != "," || ends[1].starts_with(' ') || (contains(ends[0], ".") && contains(ends[1], ".")))
      return ends;
  }
  return {};
}

// Turns the centre's list, and ranges, into fields of their own.
Fields fields_in(const std::vector<Field>& labelled) {
  std::vector<Field> fields;
  for (const Field& field : labelled) {
    if (const std::vector<std::string> ends = ends_of_range(field.value);
        !ends.empty() && (field.key == "re" || field.key == "im")) {
      fields.push_back({field.key + " min", ends[0], field.line});
      fields.push_back({field.key + " max", ends[1], field.line});
      continue;
    }
    if (field.key == "scale") {
      fields.push_back({field.number().log2_abs() < 0 ? "size" : "scale", field.value, field.line});
      continue;
    }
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
    const double log2_least_zoom = contains(field.value, "@") ? 0 : std::log2(0.1);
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

// The height, if the field is "width x height", and otherwise the whole field.
Field last_side(Field extent) {
  for (const std::string_view sign : {"x", "\u00d7"}) {
    const std::size_t at = extent.value.find(sign);
    if (at != std::string::npos && !contains(extent.value, "^")) extent.value.erase(0, at + sign.size());
  }
  return extent;
}

// A width or a size may also be that of the picture.
bool is_in_pixels(const Field& extent) {
  constexpr double kFewestPixels = 32;
  const Field side = last_side(extent);
  const bool is_whole_pair =
      side.value != extent.value && extent.value.find_first_of(".-") == std::string::npos;
  return is_whole_pair || side.number().log2_abs() >= std::log2(kFewestPixels);
}

std::optional<Decimal> read_zoom(const Fields& fields) {
  if (const Field* given = fields.find("zoom")) {
    Field zoom = without_ending(*given, "x");
    // Beside a decimal point in the coordinates, "210,350" is in thousands.
    if (contains(fields.get("re", "").value, ".") && zoom.value.size() > 4 && zoom.value.end()[-4] == ',' &&
        zoom.value[0] != '0' && consists_of(zoom.value, "0123456789,"))
      std::erase(zoom.value, ',');
    return zoom.zoom();
  }
  if (const Field* radius = fields.find("radius")) return radius->zoom_for_extent(2);
  for (const std::string_view key : {"height", "size"}) {
    for (const Field& extent : fields.all()) {
      if (extent.key == key && !is_in_pixels(extent)) return last_side(extent).zoom_for_extent(4);
    }
  }
  if (const Field* scale = fields.find("scale")) return scale->zoom();
  return std::nullopt;
}

struct Span {
  Decimal middle;
  Field length;
};

Span read_span(const Fields& fields, const std::string& axis) {
  const Field& low = fields.require(axis + " min");
  const Field& high = fields.require(axis + " max");
  const long digits = static_cast<long>(std::max(low.value.size(), high.value.size())) + 20;
  const BigFloat from(low.coordinate(), 4 * digits);
  const BigFloat to(high.coordinate(), 4 * digits);
  return {((from + to) * BigFloat(0.5, 2)).to_decimal(digits - 2),
          {high.key, std::string(trimmed((to - from).to_decimal(17).text(), "-")), high.line}};
}

catalogue::Fractal read_fractal(const Fields& fields) {
  catalogue::Fractal fractal;
  const Field name = fields.get("formula", "mandelbrot");
  const std::string text = name.value.substr(0, name.value.rfind(" set"));
  if (text != "julia") fractal.formula = formula_in(name, text);
  if (const Field power = fields.get("power", "2"); power.real() != 2) {
    if (fractal.formula != catalogue::Formula())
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

Document read_place(const Fields& fields) {
  for (const Field& field : fields.all()) {
    if (fields.find(field.key) != &field && field.key != "size") field.refuse("is given twice");
  }
  scene::Scene scene;
  scene.fractal = read_fractal(fields);
  std::optional<Decimal> zoom = read_zoom(fields);
  const bool has_centre = fields.find("re") != nullptr;
  if (!has_centre && fields.find("re min") != nullptr) {
    const Span height = read_span(fields, "im");
    scene.view.centre = {read_span(fields, "re").middle, height.middle};
    zoom = height.length.zoom_for_extent(4);
  } else if (!has_centre && scene.fractal.julia) {
    scene.view = catalogue::home_view(scene.fractal);
  } else {
    scene.view.centre = {fields.require("re").coordinate(),
                         without_ending(fields.require("im"), "i").coordinate()};
  }
  scene.view.zoom = zoom.value_or(scene.view.zoom);
  if (const Field limit = fields.get("iterations", "auto"); !limit.is("auto"))
    scene.iterations = limit.iterations();
  return {.format = "Coordinates",
          .scene = scene,
          .has_zoom = zoom || !has_centre,
          .is_coordinates = true,
          .shows_whole_set = !zoom && !has_centre};
}

// In a list, each place starts with the same label and has a centre of its own.
std::vector<std::vector<Field>> places_in(const std::vector<Field>& fields) {
  std::vector<std::vector<Field>> places;
  for (const Field& field : fields) {
    if (field.key == fields.front().key) places.emplace_back();
    places.back().push_back(field);
  }
  const auto has_centre = [](const std::vector<Field>& place) {
    return std::ranges::count(place, "im", &Field::key) + std::ranges::count(place, "centre", &Field::key) ==
           1;
  };
  return !places.empty() && std::ranges::all_of(places, has_centre) ? places
                                                                    : std::vector<std::vector<Field>>{fields};
}

// A formula that the text only mentions, in a title or a link. Most names are also ordinary words.
void heed_title(std::string_view text, Document& document) {
  const auto letters_of = [](std::string_view words) {
    std::string letters = lower_case(words);
    std::erase_if(letters, [](char letter) { return !is_letter(letter); });
    return letters;
  };
  const std::string letters = letters_of(text);
  const catalogue::NamedFormula* named = nullptr;
  for (const catalogue::NamedFormula& each : catalogue::named_formulas().subspan(1)) {
    if (contains(letters, letters_of(each.title)) &&
        (named == nullptr || each.title.size() > named->title.size()))
      named = &each;
  }
  catalogue::Fractal& fractal = document.scene.value().fractal;
  if (named != nullptr && fractal.formula == catalogue::Formula()) {
    const bool is_meant = (contains(named->title, "Ship") || contains(named->title, "Tricorn")) &&
                          !contains(letters, "mandelbrot");
    if (is_meant) fractal.formula = named->lines;
    document.notes.push_back(
        is_meant ? fmt::format("The formula is the {}, which the text names.", named->title)
                 : fmt::format("If the formula is the {0}, add a line \"Formula = {0}\".", named->title));
  }
  if (!fractal.julia && contains(letters, "julia"))
    document.notes.emplace_back(
        "If these numbers are a Julia set's constant, give them as \"Julia = RE, IM\".");
}

// Pasted text may have any words round its numbers. An unreadable character that touches a number, or stands
// between two, may have been a minus or a times sign, and so must not pass for such a word.
void check_signs_are_readable(std::string_view text) {
  for (const Line& line : lines_of(text)) {
    std::string_view rest = line.text;
    for (std::size_t at = rest.find(kUnreadable); at != std::string_view::npos; at = rest.find(kUnreadable)) {
      const std::string_view before = trimmed(rest.substr(0, at));
      rest.remove_prefix(at + kUnreadable.size());
      const bool follows_number = !before.empty() && is_one_of(before.back(), "0123456789=");
      const std::string_view after = follows_number ? trimmed(rest) : rest;
      if (consists_of(after.substr(0, 1), kDigits))
        refuse_line(line.number, fmt::format("{} {}", excerpt(line.text), kUnreadableCause));
    }
  }
}

Document read(const Source& source) {
  check_signs_are_readable(source.text);
  const LabelledText text = labelled_text(source.text);
  const std::vector<std::vector<Field>> places = places_in(text.known);
  const int count = static_cast<int>(places.size());
  const bool is_chosen = count > 1 && !source.entry.empty();
  const int chosen = is_chosen ? Field{"entry", std::string(source.entry), 1}.whole(1, count) : 1;
  Document document = read_place(fields_in(places[chosen - 1]));
  if (!document.has_zoom && text.unread_size && count == 1) {
    refuse_line(
        text.unread_size->line,
        fmt::format(
            "{} may give the view's size, but is no known label: write zoom, radius or size in its place",
            excerpt(trimmed(text.unread_size->key, " \t\"'"))));
  }
  if (count > 1) {
    for (int number = 1; number <= count; ++number) document.entries.push_back(std::to_string(number));
    document.entry = std::to_string(chosen);
    if (!is_chosen) document.notes.push_back(fmt::format("This is the first of {} places.", count));
  }
  document.notes.insert(document.notes.end(), text.notes.begin(), text.notes.end());
  if (std::ranges::count(text.known, "formula", &Field::key) == 0) heed_title(source.text, document);
  return document;
}

}  // namespace
}  // namespace coordinates

const Importer kCoordinates{coordinates::recognises, coordinates::read};

}  // namespace mandelscope::formats
