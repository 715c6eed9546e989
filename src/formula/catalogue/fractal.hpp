#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "formula/catalogue/formula.hpp"
#include "scene/view/view.hpp"

namespace mandelscope::catalogue {

// What is drawn: everything that decides the orbit of a point of the plane.
struct Fractal {
  std::optional<DecimalComplex> julia;  // the constant of a Julia set; none where the point is the constant
  Formula formula;

  bool operator==(const Fractal&) const = default;
};

struct NamedFormula {
  std::string_view name;   // as commands and files take it
  std::string_view title;  // as the window shows it
  graph::Lines lines;
  scene::View home;
};

// The Mandelbrot set is the first.
std::span<const NamedFormula> named_formulas();
// Null if it has no name.
const NamedFormula* find_named(const graph::Lines& lines);
// A name or a title in any case, "power-N", or lines of operations. Throws InputError.
graph::Lines lines_from(std::string_view text);

// The same fractal with its formula written as lines, if that draws the same picture.
std::optional<Fractal> as_lines(const Fractal& fractal);
// The same, but throws an InputError if there is none. `needer` begins its sentence.
Fractal required_lines(const Fractal& fractal, std::string_view needer);

// How a typed formula that is a power map ends its own loop.
struct OwnTest {
  double bailout = 4;    // it fails once |z|^2 is above this
  int passes_ahead = 0;  // 1 where z starts at the pixel, and so needs a pass less than the steps
};
OwnTest own_test_of(const Fractal& fractal);

// The view that shows all of it, the way up that people know it.
scene::View home_view(const Fractal& fractal);

}  // namespace mandelscope::catalogue
