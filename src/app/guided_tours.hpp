#pragma once

#include <array>

#include "app/messages.hpp"
#include "app/view/tour_player.hpp"

namespace mandelscope::app {

// A captioned tour that comes with the program.
struct GuidedTour {
  const char* title;
  const char* summary;
  const char* asset;
};

inline constexpr auto kGuidedTours = std::to_array<GuidedTour>({
    {"What is the Mandelbrot set?",
     "A tour of two minutes: the rule, the colours, the buds and the small copies", "tours/what-it-is.tour"},
    {"Down to an atom", "A tour that dives from the size of the Earth to that of an atom",
     "tours/down-to-an-atom.tour"},
    {"A walk through the Julia sets", "A tour in which one Julia set turns into the next",
     "tours/julia-sets.tour"},
    {"Other rules", "A tour of the Tricorn, the Burning Ship and Newton's method", "tours/other-rules.tour"},
});

// Opens a guided tour, framed for a picture of that shape.
scene::Tour open_guided(const GuidedTour& guided, Size size);

// Makes it the window's tour, and plays it from the start.
void play_guided(const GuidedTour& guided, TourPlayer& player, Size size, Messages& messages);

}  // namespace mandelscope::app
