#pragma once

#include <complex>

#include "formula/graph/lines.hpp"

namespace mandelscope {

// A line without its "add", in plain doubles.
inline std::complex<double> plain_step(const graph::FormulaLine& line, std::complex<double> z) {
  using Kind = graph::Operation::Kind;
  std::complex<double> kept = z;
  for (const auto& [kind, degrees, rotor] : line) {
    if (kind == Kind::Store) kept = z;
    if (kind == Kind::Multiply) z *= kept;
    if (kind == Kind::Square) z *= z;
    if (kind == Kind::AbsX) z.real(std::abs(z.real()));
    if (kind == Kind::AbsY) z.imag(std::abs(z.imag()));
    if (kind == Kind::NegX) z.real(-z.real());
    if (kind == Kind::NegY) z.imag(-z.imag());
    if (kind == Kind::Rotate) z *= std::complex<double>(rotor.cosine, rotor.sine);
  }
  return z;
}

}  // namespace mandelscope
