#pragma once

#include <glm/vec2.hpp>
#include <memory>
#include <string>
#include <vector>

#include "base/geometry.hpp"
#include "base/pixel.hpp"

namespace mandelscope::scene {

// A small picture that travels inside a look.
struct TrapPicture {
  static constexpr int kMaxSide = 1024;
  static constexpr std::size_t kMaxBytes = std::size_t{256} << 10;

  TrapPicture(std::string bytes, Size sides, std::vector<Rgba8> decoded);

  std::string file;  // a PNG or a JPEG
  Size size;
  std::vector<Rgba8> pixels;  // row by row from the top, not premultiplied
  // The distance from its middle to the furthest pixel that shows, in units that make each side 2 long.
  double reach = 0;
};

// A picture that lies in the plane of z. A point takes the colour where its orbit last landed on it.
struct PictureTrap {
  static constexpr double kLeastWidth = 1e-4;

  std::shared_ptr<const TrapPicture> picture;  // without one, its layer is not drawn
  glm::dvec2 centre{0.0};
  double width = 1;
  double degrees = 0;  // anticlockwise

  bool shows_same_picture(const PictureTrap& other) const;
  bool operator==(const PictureTrap& other) const;
};

}  // namespace mandelscope::scene
