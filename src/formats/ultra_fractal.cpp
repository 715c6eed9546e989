// Ultra Fractal's gradients (.ugr), and the first layer of its parameter sets (.upr).
#include <fmt/format.h>

#include <algorithm>

#include "formats/colours.hpp"
#include "formats/entries.hpp"
#include "formats/formulas.hpp"
#include "formats/importer.hpp"
#include "model/navigation.hpp"
#include "model/transform.hpp"

namespace mandelscope {
namespace {

constexpr int kRingSteps = 400;

double position_of_index(const Field& index) {
  const int step = index.whole(-1'000'000, 1'000'000) % kRingSteps;
  return (step < 0 ? step + kRingSteps : step) / double{kRingSteps};
}

Rgba8 colour_of(const Field& field) {
  const int packed = field.whole(0, 0xffffff);
  return {static_cast<std::uint8_t>(packed), static_cast<std::uint8_t>(packed >> 8),
          static_cast<std::uint8_t>(packed >> 16)};
}

// Each key as "section:key". Those of the first layer come first.
Fields keys_by_section(const std::vector<Field>& fields) {
  std::vector<Field> keys;
  std::string section;
  for (Field field : fields) {
    if (field.key.ends_with(':')) section = field.key;
    field.key.insert(0, section);
    keys.push_back(std::move(field));
  }
  return Fields(std::move(keys));
}

DecimalComplex point_of(const Field& field) {
  const Field pair = field.split_at("/");
  return {pair.item(0).coordinate(), pair.items.size() > 1 ? pair.item(1).coordinate() : Decimal()};
}

Fractal read_fractal(const Fields& keys) {
  const Field name = keys.get("formula:entry", "");
  const Field file = keys.get("formula:filename", "");
  const bool is_julia = name.is("Julia") || name.is("FastJulia");
  if (!file.is("Standard.ufm") || !(is_julia || name.is("Mandelbrot") || name.is("FastMandel")))
    name.refuse_formula(fmt::format("Ultra Fractal's {} of {}", excerpt(name.value), excerpt(file.value)));
  if (const Field* map = keys.find("transform:entry"))
    map->refuse_formula("remapped by " + excerpt(map->value));
  const Field start = keys.get("formula:p_start", "0");
  if (!point_of(start).re.is_zero() || !point_of(start).im.is_zero())
    start.refuse_formula("one with a perturbed start");
  Fractal fractal{.formula = formula_of(
                      name, "P", whole_power(keys.get("formula:p_power", "2").split_at("/"), 0, name.value))};
  if (is_julia) fractal.julia = point_of(keys.get("formula:p_seed", "-1.25"));
  return fractal;
}

// Magnification 1 fits a region of 4 by 3 into the picture.
Scene read_place(const Fields& keys, std::vector<std::string>& notes) {
  Scene scene{.fractal = read_fractal(keys), .iterations = keys.get("formula:maxiter", "100").iterations()};
  const double shape = 1.0 * keys.get("fractal:width", "4").whole(1, 1 << 30) /
                       keys.get("fractal:height", "3").whole(1, 1 << 30);
  const Field magnification = keys.get("mapping:magn", "1");
  const Decimal given = magnification.number();
  scene.view = {point_of(keys.get("mapping:center", "0")),
                magnification.located([&] { return scaled(given, std::min(4.0 / 3, shape)); }),
                rotation_matrix(keys.get("mapping:angle", "0").real())};
  if (keys.get("mapping:stretch", "1").real() != 1 || keys.get("mapping:skew", "0").real() != 0)
    notes.emplace_back("The stretch and skew were left out.");
  if (keys.get("fractal:layers", "1").real() != 1)
    notes.emplace_back("All layers but the first were left out.");
  notes.emplace_back("The colouring algorithms were left out.");
  return scene;
}

Document read_entry(const Entry& entry, bool colours_only) {
  Document document{.format = "Ultra Fractal gradient"};
  Palette palette;
  std::string section = "gradient:";
  double position = 0;
  bool translucent = false;
  const std::vector<Field> fields = fields_of(entry);
  if (!fields.empty() && fields.front().key.starts_with("::"))
    fields.front().refuse_formula("in a compressed Ultra Fractal parameter set");
  if (!colours_only && std::ranges::count(fields, "fractal:", &Field::key) > 0) {
    document.format = "Ultra Fractal parameters";
    document.scene = read_place(keys_by_section(fields), document.notes);
  }
  for (const Field& field : fields) {
    if (field.key.ends_with(':')) {
      if (field.key == "gradient:" && !palette.stops.empty()) break;  // of a further layer
      section = field.key;
    }
    if (field.key == "opacity" && section == "opacity:" && !field.is("255")) translucent = true;
    if (section != "gradient:") continue;  // the other sections use the same keys
    if (field.key == "title") palette.name = field.value;
    if (field.key == "index") position = position_of_index(field);
    if (field.key == "color") palette.stops.push_back({position, colour_of(field)});
  }
  if (palette.stops.empty() && document.scene) return document;
  if (palette.stops.empty()) refuse_line(entry.line, "the gradient has no colours");
  if (translucent) document.notes.emplace_back("The opacity was left out.");
  sort_by_position(palette.stops);
  document.palette = palette;
  return document;
}

bool recognises(std::string_view text) {
  return contains(text, "{") &&
         (has_line(text, {"gradient:", "mapping:", "::"}) || contains(text, " gradient: "));
}

Document read(const Source& source) {
  return open_entry(entries_of(source.text), source.entry,
                    [&](const Entry& entry) { return read_entry(entry, source.colours_only); });
}

}  // namespace

const Importer kUltraFractal{recognises, read};

}  // namespace mandelscope
