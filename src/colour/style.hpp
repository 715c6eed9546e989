#pragma once

#include <array>
#include <optional>

#include "colour/glsl.hpp"
#include "colour/shading.hpp"
#include "model/sample.hpp"

namespace mandelscope {

#include "colour/style.h"

// What the shared colouring text reads, laid out as its storage buffer is.
struct StyleTables {
  std::array<Float4, PALETTE_STEPS + 2> palette;
  std::array<float, QUANTILE_STEPS + 1> quantiles;
};

// Turns a Shading into a Style and its tables, sampling the palette again only when it changes.
class StyleBuilder {
 public:
  void prepare(const Shading& shading);

  const Style& style() const { return style_; }
  const StyleTables& tables() const { return tables_; }

 private:
  void tabulate(const Palette& palette);

  Style style_{};
  StyleTables tables_{};
  std::optional<Palette> tabulated_;
};

// The sample whose escape value is nearest to `value`.
Sample sample_with_value(double value);

}  // namespace mandelscope
