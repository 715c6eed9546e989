#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "colour/paint/glsl.hpp"
#include "colour/paint/shading.hpp"
#include "scene/sample.hpp"

namespace mandelscope::colour {

using scene::WarpRules;
#include "colour/style.h"

// What the shared colouring text reads, laid out as its storage buffer is.
struct StyleTables {
  std::array<float, QUANTILE_STEPS + 1> quantiles;
  alignas(16) std::array<Float4, MAX_LAYERS * PALETTE_ENTRIES> palettes;
};

// Turns a Shading into a Style and its tables, sampling a palette again only when it changes.
class StyleBuilder {
 public:
  // Builds the style for a grid with those channels. Layers and masks that need another, or that cannot be
  // seen, are left out.
  void prepare(const Shading& shading, scene::ChannelSet channels, int grid_width);

  const Style& style() const { return style_; }
  // The first Style::all_layers count. A mask comes just before its layer.
  const std::array<LayerStyle, MAX_LAYERS>& layers() const { return layers_; }
  const StyleTables& tables() const { return tables_; }
  // The start of the tables that is in use.
  std::size_t table_bytes() const;
  // The texels of the layers' pictures, as words. The revision changes when they do.
  std::span<const uint> texels() const { return texels_; }
  std::size_t texel_revision() const { return texel_revision_; }
  // Whether the palette of that layer is opaque.
  bool is_opaque(int index) const {
    return tables_.palettes[index * PALETTE_ENTRIES + PALETTE_STEPS + 1][3] == 0;
  }
  // Whether the style is one opaque layer of escape values, which needs no blending or finishing.
  bool is_plain() const;
  const scene::Lens& lens() const { return lens_; }

 private:
  struct Tabulated {
    scene::Palette palette;
    int steps = 0;
    bool repeats = true;
  };

  LayerStyle& add(const scene::Layer& layer, const Shading& shading, scene::Sample origin,
                  scene::ChannelSet channels);
  void tabulate(const scene::Layer& layer, int index);
  void place_picture(const std::shared_ptr<const scene::TrapPicture>& picture, LayerStyle& style);

  scene::Lens lens_;
  Style style_{};
  std::array<LayerStyle, MAX_LAYERS> layers_{};
  StyleTables tables_{};
  std::array<std::optional<Tabulated>, MAX_LAYERS> tabulated_;
  std::vector<std::shared_ptr<const scene::TrapPicture>> pictures_;  // in the order of their texels
  std::size_t pictures_placed_ = 0;                                  // by this `prepare`
  std::vector<uint> texels_;
  std::size_t texel_revision_ = 0;
};

// The sample whose escape value is nearest to `value`.
scene::Sample sample_with_value(double value);

}  // namespace mandelscope::colour
