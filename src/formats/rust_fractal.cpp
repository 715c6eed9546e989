// rust-fractal's locations and palettes (.toml). One file may be both.
#include <fmt/format.h>

#include <cmath>

#include "formats/colours.hpp"
#include "formats/importer.hpp"
#include "formats/text.hpp"
#include "formats/toml.hpp"
#include "model/navigation.hpp"
#include "model/transform.hpp"

namespace mandelscope {
namespace {

Palette read_palette(const Field& list) {
  std::vector<Rgba8> colours = colours_from_items(list);
  if (colours.size() > 1 && colours.back() == colours.front()) colours.pop_back();  // it only closes the ring
  return even_palette(colours);
}

Scene read_place(const Fields& fields) {
  const Field type = fields.get("fractal_type", "mandelbrot");
  if (!type.is("mandelbrot"))
    type.refuse_formula(type.is("burningship") ? "Burning Ship" : excerpt(type.value));
  const Field power = fields.get("fractal_power", "2");
  if (power.real() != 2) power.refuse_formula(fmt::format("Mandelbrot of power {}", power.real()));
  const View view{{fields.get("real", "-0.75").coordinate(), fields.get("imag", "0.0").coordinate()},
                  fields.get("zoom", "1").zoom(),
                  rotation_matrix(fields.get("rotate", "0").real()) * kFlip};
  return {.view = view, .iterations = fields.get("iterations", "1000").iterations()};
}

// Pasted coordinates may say "real = ..." too, but without quotes or further keys.
bool recognises(std::string_view text) {
  const bool has_place = has_line(text, {"real="}) && has_line(text, {"imag="});
  return has_line(text, {"palette=[", "fractal_type=", "fractal_power="}) ||
         (has_place &&
          (contains(text, "\"") || contains(text, "'") || has_line(text, {"iterations=", "rotate="})));
}

Document read(const Source& source) {
  const Fields fields = read_toml(source.text);
  Document document{.format = "rust-fractal palette"};
  if (const Field* colours = fields.find("palette")) document.palette = read_palette(*colours);
  if (source.colours_only || (document.palette && fields.find("real") == nullptr)) return document;

  document.format = "rust-fractal location";
  document.scene = read_place(fields);
  if (document.palette) {
    document.scene->look = banded_look(fields.get("palette_iteration_span", "100").real());
    document.scene->look.offset = std::fmod(fields.get("palette_offset", "0").real(), 1);
  }
  return document;
}

}  // namespace

const Importer kRustFractal{recognises, read};

}  // namespace mandelscope
