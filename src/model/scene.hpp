#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "model/look.hpp"
#include "model/view.hpp"

namespace mandelscope {

enum class Precision { Auto, Float, Double };

// Everything that a picture depends on, but for its size and its samples per pixel.
struct Scene {
  View view;
  std::optional<DecimalComplex> julia;      // the constant of a Julia set; none for the Mandelbrot set
  std::optional<std::uint64_t> iterations;  // none for automatic
  Precision precision = Precision::Auto;
  Look look;

  bool operator==(const Scene&) const = default;
};

// "auto", "float" or "double".
std::string_view name_of(Precision precision);

// Each throws an InputError that says which limit of model/limits.hpp is passed.
void check_zoom(const Decimal& zoom);
void check_coordinate(const Decimal& coordinate);
void check_iterations(std::uint64_t iterations);
void check_size(Size size);
void check_limits(const Scene& scene);

}  // namespace mandelscope
