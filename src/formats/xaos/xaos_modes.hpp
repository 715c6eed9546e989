#pragma once

#include <cstdint>

#include "formats/xaos/xaos_formulas.hpp"

// XaoS's colouring modes. The shade is an entry of its palette, from 0, or a true colour.
namespace mandelscope::formats {

// What the look has to know of the shade.
struct XaosShade {
  bool is_smooth = false;  // then its whole part is the entry
  bool may_be_negative = false;
  bool has_true_colour = false;
  double highest = 0;  // of the entries that most of a picture has
};

XaosShade xaos_shade(const Fields& commands, const XaosOrbit& orbit);

// Gives the recipe its colouring part. `wrapping` takes an entry to its place in the look.
void add_xaos_modes(const Fields& commands, const std::string& wrapping, XaosOrbit& orbit);

bool has_edge_filter(const Fields& commands);

}  // namespace mandelscope::formats
