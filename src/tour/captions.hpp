#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "scene/tour.hpp"

namespace mandelscope::tour {

// How long a young reader needs for a caption, with a look at the picture. 0 for none.
double reading_seconds(std::string_view caption);

// When a stop is reached and left, in seconds.
struct Stay {
  double arrival = 0;
  double departure = 0;
};

// When a stop's caption is on screen, with its fades.
struct CaptionSpan {
  std::size_t stop = 0;
  double begin = 0;
  double end = 0;
  double fade_in = 0;
  double fade_out = 0;

  double opacity_at(double seconds) const;
};

// The captions' spans, in order, and without overlap. A caption is whole for all of its stop's hold, and
// fades on the way there and away. Where the hold is too short to read it, it takes more of the way there,
// and then of the way on. Stops in a row that have the same caption share one span.
std::vector<CaptionSpan> caption_spans(const scene::Tour& tour, std::span<const Stay> stays);

}  // namespace mandelscope::tour
