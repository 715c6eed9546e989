#pragma once

#include <optional>
#include <vector>

#include "scene/view/view.hpp"

namespace mandelscope::scene {

#include "scene/warp_rules.h"

// A view's warp or tilt, for a picture of one size. It takes *pixels*, counted from its origin, to *offsets*
// from the middle of the flat view. Both count y down.
class Lens {
 public:
  Lens() = default;
  // A strip's origin is its right edge, or else the end of one of its sections.
  Lens(const View& view, Size size, std::optional<int> section_end = {});

  bool is_flat() const { return rules_.form == FORM_FLAT && rules_.mirrors == 0; }
  const WarpRules& rules() const { return rules_; }
  glm::dvec2 origin() const { return origin_; }
  // The unit of its offsets is this many octaves smaller than a flat pixel, and no pixel spans less.
  int octaves() const { return octaves_; }

  glm::dvec2 offset_at(glm::dvec2 pixel) const;
  // The derivative of the offset by the pixel.
  glm::dmat2 slope_at(glm::dvec2 pixel) const;
  // Converts a distance estimate from units of the offsets to pixels.
  glm::dvec2 distance_at(glm::dvec2 pixel, glm::dvec2 distance) const;
  // How a direction of the flat view shows at a pixel, as a unit vector.
  glm::dvec2 direction_at(glm::dvec2 pixel, glm::dvec2 direction) const;
  // The pixel at an offset. Nothing for what lies outside a kaleidoscope's wedge, or behind the camera.
  std::optional<glm::dvec2> pixel_of(glm::dvec2 offset) const;

 private:
  WarpRules rules_{};
  glm::dvec2 origin_{0.0};
  int octaves_ = 0;
};

// Cuts a picture into runs of columns, from the left, each of which one Lens can draw. Only a long strip has
// several.
std::vector<Region> sections_of(const View& view, Size size);

// Carries positions in one picture to the positions of the same points in another with the same warp.
struct PictureMap {
  struct Lenses {
    Lens from;
    Lens to;
    PositionMap between;  // their offsets
  };

  PositionMap flat;              // between the flat views
  std::optional<Lenses> lenses;  // without them, `flat` is the whole map

  glm::dvec2 operator()(glm::dvec2 position) const;
};

PictureMap picture_map(const View& from, Size from_size, const View& to, Size to_size);

}  // namespace mandelscope::scene
