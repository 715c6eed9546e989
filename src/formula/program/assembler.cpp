#include "formula/program/assembler.hpp"

#include "formula/syntax/orbit.hpp"

namespace mandelscope::program {

using passes::Complex;

Assembler::Assembler(routine::Builder& builder, passes::Arithmetic::Options options,
                     const std::map<int, Location>& locations, LeafSource leaf_for)
    : builder_(builder),
      is_wide_(options.is_wide),
      lowering_(builder, options, [this, &locations, source = std::move(leaf_for)](graph::Value leaf) {
        const auto location = locations.find(leaf.id);
        return location != locations.end() ? load(location->second) : source(*this, leaf);
      }) {}

Complex Assembler::load(Location location, bool is_raw) {
  Complex value =
      arithmetic().small(word(location.bank, location.first),
                         location.is_real ? builder_.constant(0) : word(location.bank, location.first + 1));
  if (!is_wide_) return value;
  value = arithmetic().scaled(
      value.re, value.im,
      location.has_exponent ? word(location.bank, location.first + location.words() - 1) : value.exponent);
  if (!is_raw && location.has_exponent) value.growth = 1, value.cancellations = 0;
  return value;
}

void Assembler::put(Location location, Complex value) {
  value = location.has_exponent ? arithmetic().normalised(value) : arithmetic().narrowed(value);
  int index = location.first;
  put({location.bank, index++}, value.re);
  if (!location.is_real) put({location.bank, index++}, value.im);
  if (location.has_exponent) put({location.bank, index}, value.exponent);
}

void Assembler::put_goes_on(graph::Value test, graph::Value z) {
  const routine::Real holds = lowering_.truth_of(test);
  put_flag(FLAG_GOES_ON, is_wide_
                             ? both(holds, less(arithmetic().exponent_of(lowering_(z)), syntax::kLog2Endless))
                             : holds);
}

void Assembler::put_point(graph::Value z) {
  // A point is cut to 2^this, since tallies take its square in floats.
  constexpr double kLog2Largest = 49;
  Complex point = arithmetic().normalised(lowering_(z));
  if (is_wide_) point.exponent = min(point.exponent, kLog2Largest);
  const auto within = [&](routine::Real part) {
    return is_wide_ ? select(is_finite(part), part, part.with(0))
                    : clamp(part, -std::exp2(kLog2Largest), std::exp2(kLog2Largest));
  };
  put({routine::Bank::Result, RESULT_POINT}, within(point.re));
  put({routine::Bank::Result, RESULT_POINT + 1}, within(point.im));
  put({routine::Bank::Result, RESULT_POINT + 2}, point.exponent);
}

}  // namespace mandelscope::program
