#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "devices/cpu/channel_store.hpp"
#include "numeric/wide.hpp"

namespace mandelscope::devices {

// Neighbouring pixels that follow the reference in step: they share a position, a count and an exponent, so
// that SIMD needs no gather and one search finds a skip for all. A lane that is not live holds zeros.
template <typename T>
struct PixelGroup {
  static constexpr int kColumns = 4;
  static constexpr int kRows = 4;
  static constexpr int kLanes = kColumns * kRows;
  using Values = std::array<T, kLanes>;

  alignas(64) Values re{}, im{};  // z, in units of 2^exponent
  Values c_re{}, c_im{};          // in units of 2^c_exponent, and below 2
  Values seen_re{}, seen_im{};    // z after an earlier rebase, in units of 2^seen_exponent
  std::array<std::uint32_t, kLanes> sample{};
  Tallies tallies;
  std::uint64_t live = 0;  // a bit for each lane
  int exponent = kZeroExponent;
  int c_exponent = kZeroExponent;
  int seen_exponent = kZeroExponent;
  std::uint32_t position = 0;
  std::uint64_t count = 0;
  std::uint64_t rebases = 0;
  bool has_scattered = false;  // whether the lanes have ever been about as far apart as z is large

  void drop(std::uint64_t lanes) {
    live &= ~lanes;
    for (; lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      re[lane] = im[lane] = c_re[lane] = c_im[lane] = 0;
    }
  }

  // Moves those lanes to a group of their own.
  PixelGroup split_off(std::uint64_t lanes) {
    PixelGroup other = *this;
    other.drop(live & ~lanes);
    drop(lanes);
    return other;
  }
};

}  // namespace mandelscope::devices
