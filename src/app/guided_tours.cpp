#include "app/guided_tours.hpp"

#include <algorithm>

#include "formats/open.hpp"
#include "resources/resources.hpp"

namespace mandelscope::app {

scene::Tour open_guided(const GuidedTour& guided, Size size) {
  return formats::fitted_tour(formats::open_text(asset(guided.asset)), size);
}

void play_guided(const GuidedTour& guided, TourPlayer& player, Size size, Messages& messages) {
  const scene::Tour before = player.tour();
  const auto is_before = [&](const GuidedTour& each) { return open_guided(each, size) == before; };
  player.set_tour(open_guided(guided, size));
  player.seek(0);
  player.play();
  if (!before.stops.empty() && std::ranges::none_of(kGuidedTours, is_before))
    messages.inform("Your own tour is kept: Undo in the Tour panel brings it back.");
}

}  // namespace mandelscope::app
