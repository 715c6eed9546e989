#pragma once

#include <cstdint>
#include <glm/mat2x2.hpp>
#include <string_view>

#include "numeric/decimal.hpp"

// Numbers as people type and paste them. Each function throws an InputError that quotes the text.
namespace mandelscope::formats {

// Takes spaces and line breaks anywhere, a Unicode minus, a decimal comma, quotes, and "1.5 x 10^20".
Decimal parse_number(std::string_view text);

// The same, within the range of a double.
Decimal parse_finite(std::string_view text);
double parse_double(std::string_view text);

// A whole number from 0 on: 1000000, 1,000,000, 1 000 000 or 1e6.
std::uint64_t parse_count(std::string_view text);

// A view's transform as four numbers, row by row: "1,0,0,-1" or "[[1, 0], [0, -1]]".
glm::dmat2 parse_transform(std::string_view text);

// Two numbers: "-0.8,0.156", "-0,8; 0,156", "(-0.8, 0.156)" or "-0.8 + 0.156i".
DecimalComplex parse_point(std::string_view text);

}  // namespace mandelscope::formats
