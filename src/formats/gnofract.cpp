// Gnofract 4D's parameter files (.fct): lines of key=value, some of them in [sections].
#include <fmt/format.h>

#include <glm/trigonometric.hpp>
#include <numbers>
#include <utility>

#include "formats/formulas.hpp"
#include "formats/importer.hpp"
#include "formats/text.hpp"
#include "model/navigation.hpp"
#include "model/transform.hpp"

namespace mandelscope {
namespace {

// A key in a section is "section.key".
Fields read_fields(std::string_view text) {
  std::vector<Field> fields;
  std::string section;
  for (const auto& [line, number] : lines_of(text)) {
    const std::size_t equals = line.find('=');
    if (line.starts_with('[')) {
      section =
          same_word(line, "[endsection]") ? "" : std::string(trimmed(line.substr(0, equals), "[]")) + ".";
    } else if (equals != std::string_view::npos) {
      fields.push_back({section + std::string(trimmed(line.substr(0, equals), "@ \t")),
                        std::string(trimmed(line.substr(equals + 1))), number});
      check_value_count(fields.size(), number);
    }
  }
  return Fields(std::move(fields));
}

Formula read_formula(const Fields& fields) {
  const Field name = fields.get("function.function", "Mandelbrot");
  const Field file = fields.get("function.formulafile", "gf4d.frm");
  if (!file.is("gf4d.frm")) name.refuse_formula(excerpt(name.value) + " of " + excerpt(file.value));
  if (const Field* warp = fields.find("function.warp")) warp->refuse_formula("warped by a parameter");
  if (const Field* map = fields.find("transform.function"))
    map->refuse_formula("remapped by " + excerpt(map->value));
  const auto power = [&](std::string_view usual) {
    Field pair = fields.get("function.a", usual);
    pair.value = std::string(trimmed(pair.value, "() "));
    return whole_power(pair.split_at(","), 0, name.value);
  };
  if (name.is("Mandelbrot")) return {};
  if (name.is("Burning Ship")) return formula_of(name, "absx absy P", 2);
  if (name.is("Mandelbar")) return formula_of(name, "negy P", power("2"));
  if (name.is("ManZPower")) return formula_of(name, "P", power("4"));
  name.refuse_formula(excerpt(name.value));
}

// The screen is a plane in the space of the constant (x, y) and the start (z, w).
bool is_julia_plane(const Fields& fields) {
  constexpr double kRounding = 1e-9;
  const auto is_near = [&](std::string_view key, double radians) {
    return std::abs(std::remainder(fields.get(key, "0").real() - radians, 2 * std::numbers::pi)) < kRounding;
  };
  const bool julia = is_near("xz", std::numbers::pi / 2);
  for (const std::string_view key : {"xz", "yw", "xw", "yz", "zw"}) {
    const bool is_quarter = julia && (key == "xz" || key == "yw");
    if (!is_near(key, is_quarter ? std::numbers::pi / 2 : 0))
      fields.get(key, "0").refuse_formula("an oblique slice between a set and its Julia sets");
  }
  // It starts some formulas at 1e-10 instead of 0.
  for (const Field& start : {fields.get("z", "0"), fields.get("w", "0")}) {
    if (!julia && std::abs(start.real()) > kRounding) start.refuse_formula("one with a perturbed start");
  }
  return julia;
}

bool recognises(std::string_view text) {
  return has_line(text, {"gnofract4dparameterfile"});
}

Document read(const Source& source) {
  Document document{.format = "Gnofract 4D parameters", .notes = {"The colours were left out."}};
  if (source.colours_only) return document;
  const Fields fields = read_fields(source.text);
  if (const Field* packed = fields.find("compressed"))
    packed->refuse("this Gnofract 4D file is compressed; turn that off in its preferences and save it again");
  const auto point = [&](std::string_view re, std::string_view im) {
    return DecimalComplex{fields.get(re, "0").coordinate(), fields.get(im, "0").coordinate()};
  };
  Scene scene{.view = {point("x", "y")}, .iterations = fields.get("maxiter", "256").iterations()};
  scene.fractal.formula = read_formula(fields);
  if (is_julia_plane(fields)) scene.fractal.julia = std::exchange(scene.view.centre, point("z", "w"));
  scene.view.zoom = fields.get("size", "4").zoom_for_extent(4 * 4.0 / 3);  // the width of a 4:3 picture
  const std::string version = fields.get("version", "2").value;
  const bool is_old = version.starts_with("1.") || version.starts_with("0.");
  scene.view.transform = rotation_matrix(-glm::degrees(fields.get("xy", "0").real()));
  if (fields.get("yflip", is_old ? "true" : "false").flag()) scene.view.transform *= kFlip;
  document.scene = scene;
  return document;
}

}  // namespace

const Importer kGnofract{recognises, read};

}  // namespace mandelscope
