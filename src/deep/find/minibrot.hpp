#pragma once

#include <cstdint>
#include <optional>

#include "base/progress.hpp"
#include "scene/view/view.hpp"

namespace mandelscope::deep {

// A nucleus is placed to 2^-kNucleusBits of its minibrot's size.
inline constexpr int kNucleusBits = 64;

struct Minibrot {
  std::uint64_t period = 0;
  DecimalComplex nucleus;
  Decimal zoom;  // frames it as the home view frames the whole set
  glm::dmat2 transform{1.0};

  scene::View view() const { return {nucleus, zoom, transform}; }
};

// The minibrot of lowest period within about 2^log2_radius of a point, if one has a period up to
// `max_period`.
std::optional<Minibrot> find_minibrot(const DecimalComplex& near, double log2_radius,
                                      std::uint64_t max_period, const Progress& progress);

}  // namespace mandelscope::deep
