#pragma once

#include <complex>
#include <cstdint>
#include <string>

#include "numeric/decimal.hpp"

// Numbers as people read them.
namespace mandelscope::explain {

// "1 234 567".
std::string count_text(std::uint64_t count);
// The first and last digits of a long number.
std::string shortened(const Decimal& number, std::size_t letters);
// "−0.75 + 0.10i".
std::string complex_text(std::complex<double> value, int decimals);
// The same, with the digits that tell pixels of that size apart. Of many, it gives the first and the last.
std::string point_text(const DecimalComplex& point, double log2_pixel);

// 1, 2 or 5 times a power of ten, of any size.
struct RoundLength {
  int digit = 1;
  long exponent = 0;

  // The largest that is at most 2^log2_length.
  static RoundLength at_most(double log2_length);
  double log2() const;
  // That many times it: "−0.25", or "6e-30".
  std::string text(long long times = 1) const;
};

// "The whole set would now be wider than the Sun", if at first it filled a picture 20 cm high.
std::string magnification_text(double log2_magnification);

}  // namespace mandelscope::explain
