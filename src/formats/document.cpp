#include "formats/document.hpp"

#include "model/whole_set.hpp"

namespace mandelscope {

Scene applied_to(const Scene& current, const Document& document) {
  Scene scene = document.scene.value_or(current);
  if (!document.has_zoom) scene.view.zoom = current.view.zoom;
  if (document.look) {
    scene.look = *document.look;
  } else if (!document.palette) {
    scene.look = current.look;
  } else if (!document.scene) {
    scene.look.base().palette = *document.palette;
  }
  return scene;
}

Tour fitted_tour(const Document& document, Size size) {
  Tour tour = document.tour.value_or(Tour());
  for (const std::size_t stop : document.whole_set_stops) {
    Scene& scene = tour.stops.at(stop).scene;
    scene.view = fitted_home(scene.fractal, scene.view, size);
  }
  return tour;
}

}  // namespace mandelscope
