#pragma once

#include <span>
#include <vector>

#include "output/flight.hpp"
#include "output/survey.hpp"

namespace mandelscope {

// An exposure for each keyframe, changing smoothly over the whole film. The limit never falls on the way in.
// The first and last frames have the contrast of a picture of the same view.
std::vector<Exposure> grade(Engine& engine, const VideoJob& job, const Flight& flight,
                            std::span<const KeyframePlan> keyframes, Effort& effort,
                            const Progress& progress);

}  // namespace mandelscope
