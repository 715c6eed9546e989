#pragma once

#include "numeric/decimal.hpp"

namespace mandelscope {

// These work on the digits themselves: converting a million of them to binary would take a second.

// point + offset, with just enough digits to place it within 2^log2_resolution.
DecimalComplex moved(const DecimalComplex& point, const WideComplex& offset, double log2_resolution);

// a - b, to a double's digits however close they are.
WideComplex difference(const DecimalComplex& a, const DecimalComplex& b);

}  // namespace mandelscope
