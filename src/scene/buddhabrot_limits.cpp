#include "scene/buddhabrot_limits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "formula/catalogue/situation.hpp"
#include "scene/whole_set.hpp"

namespace mandelscope::scene {

std::array<std::uint64_t, 3> orbit_limits(const Scene& scene) {
  const std::uint64_t limit = scene.iterations.value_or(Buddhabrot::kAutomaticLimit);
  // A band's limit grows as a power of the scene's, and is `classic` where that is 5000.
  const auto like = [&](double classic) {
    return static_cast<std::uint64_t>(std::llround(std::pow(limit, std::log(classic) / std::log(5000))));
  };
  const std::array lower = scene.buddhabrot->limits.value_or(std::array{like(50), like(500)});
  return {std::min({lower[0], lower[1], limit}), std::min(lower[1], limit), limit};
}

void check_buddhabrot(const Scene& scene) {
  if (scene.view.zoom.to_double() > Buddhabrot::kMaxZoom)
    throw InputError(fmt::format("the zoom of a Buddhabrot must be at most {:.0f}", Buddhabrot::kMaxZoom));
  if (scene.iterations > Buddhabrot::kMaxLimit)
    throw InputError(
        fmt::format("the iteration limit of a Buddhabrot must be at most {}", Buddhabrot::kMaxLimit));
  if (catalogue::recurrence_of(scene.fractal)->depends_on_picture)
    throw InputError(
        "a formula that reads the screen or rand has no Buddhabrot, since its orbits start at no pixel");
}

Scene within_buddhabrot_limits(Scene scene) {
  if (!scene.buddhabrot) return scene;
  if (scene.view.zoom.to_double() > Buddhabrot::kMaxZoom)
    scene.view.zoom = Decimal::from_double(Buddhabrot::kMaxZoom);
  if (scene.iterations > Buddhabrot::kMaxLimit) scene.iterations = Buddhabrot::kMaxLimit;
  return scene;
}

View buddhabrot_home(const catalogue::Fractal& fractal, Size size) {
  const auto recurrence = catalogue::recurrence_of(fractal);
  if (!recurrence->is_lines || recurrence->starts_on_orbit()) return fitted_home(fractal, size);
  const double narrowness = std::min(1.0, 1.0 * size.width / size.height);
  if (!recurrence->is_quadratic())
    return {{}, Decimal::from_double(1.1 * narrowness), catalogue::home_view(fractal).transform};
  return {{Decimal::parse("-0.54"), {}}, Decimal::from_double(1.55 * narrowness), {0.0, 1.0, -1.0, 0.0}};
}

}  // namespace mandelscope::scene
