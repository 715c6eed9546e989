// rust-fractal's locations and palettes (.toml), and fractall's, which add formulas. One file may be both.
#include <fmt/format.h>

#include <array>
#include <cmath>

#include "formats/formulas.hpp"
#include "formats/importer.hpp"
#include "formats/palettes/colours.hpp"
#include "formats/text/text.hpp"
#include "formats/text/toml.hpp"
#include "formats/usual_limit.hpp"
#include "scene/view/navigation.hpp"
#include "scene/view/transform.hpp"

namespace mandelscope::formats {
namespace rust_fractal {
namespace {

scene::Palette read_palette(const Field& list) {
  std::vector<Rgba8> colours = colours_from_items(list);
  if (colours.size() > 1 && colours.back() == colours.front()) colours.pop_back();  // it only closes the ring
  return even_palette(colours);
}

// The names of both programs, in any case and with any punctuation.
std::string_view pattern_named(const Field& name) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kPatterns = {
      {{" mandelbrot mandel m ", "P"},
       {" burningship ship bs ", "absx absy P"},
       {" tricorn mandelbar ", "negy P"},
       {" celtic ", "P absx"},
       {" buffalo ", "P absx absy"},
       {" perpendicularburningship perpbs pbs ", "absy negy P"}}};
  std::string word = lower_case(name.value);
  std::erase_if(word, [](char letter) { return !is_letter(letter) && !is_digit(letter); });
  for (const auto& [words, pattern] : kPatterns) {
    if (contains(words, " " + word + " ")) return pattern;
  }
  name.refuse_formula(excerpt(name.value));
}

graph::Lines read_formula(const Fields& fields) {
  if (const std::optional<graph::Lines> stated = formula_in_tables(fields)) return *stated;
  const Field type = fields.get("fractal_type", "mandelbrot");
  const Field phases = fields.get("phases", "").split_at(",");
  if (phases.items.empty())
    return formula_of(type, pattern_named(type), whole_power(fields.get("fractal_power", "2"), type.value));
  std::string text;
  for (const Field& phase : phases.items)
    text += (text.empty() ? "" : " | ") + line_of(pattern_named(phase), 2);
  return formula_in(phases, text);
}

scene::Scene read_place(const Fields& fields, std::vector<std::string>& notes) {
  const scene::View view{{fields.get("real", "-0.75").coordinate(), fields.get("imag", "0.0").coordinate()},
                         fields.get("zoom", "1").zoom(),
                         scene::rotation_matrix(fields.get("rotate", "0").real()) * scene::kFlip};
  scene::Scene scene{.view = view};
  scene.fractal.formula = read_formula(fields);
  scene.iterations = read_limit(fields, "iterations", "1000", notes);
  return scene;
}

// Pasted coordinates may say "real = ..." too, but without quotes or further keys.
bool recognises(std::string_view text) {
  const bool has_place = has_line(text, {"real="}) && has_line(text, {"imag="});
  return has_line(text, {"palette=[", "fractal_type=", "fractal_power=", "opcodes=", "phases="}) ||
         (has_place &&
          (contains(text, "\"") || contains(text, "'") || has_line(text, {"iterations=", "rotate="})));
}

Document read(const Source& source) {
  const Fields fields = read_toml(source.text);
  Document document{.format = "rust-fractal palette"};
  if (const Field* colours = fields.find("palette")) document.palette = read_palette(*colours);
  if (source.colours_only || (document.palette && fields.find("real") == nullptr)) return document;

  document.format = "rust-fractal location";
  document.scene = read_place(fields, document.notes);
  if (document.palette) {
    document.scene->look = banded_look(fields.get("palette_iteration_span", "100").real());
    document.scene->look.base().palette = *document.palette;
    document.scene->look.offset = std::fmod(fields.get("palette_offset", "0").real(), 1);
  }
  return document;
}

}  // namespace
}  // namespace rust_fractal

const Importer kRustFractal{rust_fractal::recognises, rust_fractal::read};

}  // namespace mandelscope::formats
