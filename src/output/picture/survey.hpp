#pragma once

#include "engine/engine.hpp"
#include "output/picture/effort.hpp"

namespace mandelscope {

// What all tiles of a picture have to agree on.
struct Exposure {
  std::uint64_t limit = 0;
  Contrast contrast;
  double undecided = 0;   // the share that would likely escape under a higher automatic limit
  bool is_black = false;  // nothing escaped
};

// A warning that much is undecided, or else empty. `subject` is such as "the picture".
std::string warning_of(const Exposure& exposure, std::string_view subject);

inline constexpr std::size_t kSurveySamples = std::size_t{320} * 180;

// Measures a picture's exposure on a preview of the same shape, with at most about that many samples.
Exposure survey(Engine& engine, const Scene& scene, Size picture, std::size_t samples, Effort& effort,
                const Progress& progress, Engine::WhileBlack while_black = Engine::WhileBlack::Rises);

// The task for a whole picture. Plan a picture before its survey, which can then use the same orbit.
Task plan_picture(Engine& engine, const Scene& scene, Size picture, IterationLimit limit, Effort& effort,
                  const Progress& progress);

}  // namespace mandelscope
