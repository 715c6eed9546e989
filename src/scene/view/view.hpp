#pragma once

#include <glm/mat2x2.hpp>
#include <glm/vec2.hpp>

#include "base/geometry.hpp"
#include "numeric/decimal.hpp"
#include "numeric/wide.hpp"
#include "scene/view/warp.hpp"

namespace mandelscope::scene {

// Which part of the plane a picture shows. Its height is 4 / zoom.
//
// A "position" is a place in a picture, in pixels from its top left corner: pixel (x, y) has its centre
// at position (x + 0.5, y + 0.5). The "flat view" is the same view without its warp and its tilt.
struct View {
  DecimalComplex centre{Decimal::parse("-0.6"), {}};
  Decimal zoom = Decimal::parse("1.4");
  // From screen offsets (x right, y up) to offsets in the plane. As always in glm, transform[0] is a
  // column: the direction of the screen's x axis.
  glm::dmat2 transform{1.0};
  Warp warp;
  double tilt = 0;  // in degrees from straight down. Above 0 the scene is a landscape, and has no warp

  bool is_flat() const { return warp == Warp() && tilt == 0; }
  bool operator==(const View&) const = default;
};

// The view with the warp and the tilt of another.
View seen_as(View view, const View& other);

inline View flattened(View view) {
  return seen_as(std::move(view), {.centre = {}, .zoom = {}});
}

// The position of a picture's centre.
inline glm::dvec2 centre_of(Size size) {
  return {size.width / 2.0, size.height / 2.0};
}

// log2 of the distance between pixel centres in the flat view, before the transform.
double log2_pixel_size(const View& view, Size size);

// The pixel at a position, which a warp makes another size and shape than the flat view's.
struct PixelShape {
  double log2_size = 0;
  glm::dmat2 transform{1.0};  // as a view's
};

PixelShape pixel_at(const View& view, Size size, glm::dvec2 position);

// The offset in the plane that so many pixels of the flat view span.
WideComplex flat_offset(const View& view, Size size, glm::dvec2 pixels);

// The offset in the plane from the view's centre to a position. A landscape's sky stands for far ground.
WideComplex offset_at(const View& view, Size size, glm::dvec2 position);

// The point of the plane at a position, with digits to spare for this depth.
DecimalComplex point_at(const View& view, Size size, glm::dvec2 position);

// The same for a position in the flat view.
DecimalComplex flat_point_at(const View& view, Size size, glm::dvec2 position);

// The position of a point of the plane. Far outside the picture, or where a warp hides it, it is huge but
// finite.
glm::dvec2 position_of(const View& view, Size size, const DecimalComplex& point);
glm::dvec2 flat_position_of(const View& view, Size size, const DecimalComplex& point);

// Whether the deeper view's centre lies in or near the wider view, at most that many octaves below it.
bool are_near(const View& a, const View& b, Size size, double octaves);
// A view that is not near by this many octaves is a jump, and inherits no limit or contrast from the last.
inline constexpr double kRelatedOctaves = 12;

// Carries positions in one flat view to the positions of the same points in another.
struct PositionMap {
  glm::dmat2 linear{1.0};
  glm::dvec2 shift{0.0};

  glm::dvec2 operator()(glm::dvec2 position) const { return linear * position + shift; }
};

PositionMap position_map(const View& from, Size from_size, const View& to, Size to_size);

}  // namespace mandelscope::scene
