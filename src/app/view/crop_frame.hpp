#pragma once

#include "scene/view/view.hpp"

namespace mandelscope::app {

// The part of the window's picture that an export shows. It is centred, so that the centre keeps every digit.
struct CropFrame {
  Size size;  // of the export, in its own pixels
  double share_of_height = 1;

  // The frame's width and height, in the picture's pixels.
  glm::dvec2 extent(Size picture) const;
  scene::View cropped(const scene::View& view) const;

  // Takes another size. A frame of another shape becomes as large as the picture has room for.
  void resize(Size new_size, Size picture);
  // Moves a corner as near to a position as the picture and a locked aspect allow. The longer side keeps its
  // pixels.
  void drag_corner(glm::dvec2 position, Size picture, bool locks_aspect);
};

// The size of that shape, the ratio of its width to its height, with the given side.
Size size_with_width(double aspect, int width);
Size size_with_height(double aspect, int height);

// Whether a part of the view is a view too. A strip, a sphere and a landscape always have their whole height.
bool can_crop(const scene::View& view);

}  // namespace mandelscope::app
