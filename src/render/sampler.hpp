#pragma once

#include <optional>
#include <vector>

#include "base/thread_pool.hpp"
#include "render/backend.hpp"
#include "scene/sample_count.hpp"

namespace mandelscope::render {

// One more sample in every pixel, or in those of some parts.
struct Round {
  glm::dvec2 jitter{0.0};
  std::uint32_t scatter = 0;
  std::span<const Region> parts;  // empty for the whole grid

  bool is_at_centres() const { return jitter == glm::dvec2(0.0) && scatter == 0; }
  Task applied_to(Task task) const;
  // How many samples the round takes in a grid of that size.
  std::size_t samples(Size size) const;
};

// Decides which samples a canvas averages, for the window and for exports alike. Tiles match an untiled
// picture if they are aligned, and have a margin.
class Sampler {
 public:
  // `samples` is per pixel. `region` is the canvas's place in the whole picture.
  Sampler(int samples, Region region, ThreadPool& pool);

  static int margin_for(int samples);
  int most_rounds() const;

  // The canvas holds the rounds so far, and nothing else. The result is valid until the next call.
  std::optional<Round> next(Canvas& canvas);

 private:
  std::vector<Rgba8> read(Canvas& canvas) const;
  void measure_needs(Canvas& canvas);
  void gather_parts();

  Region region_;
  ThreadPool& pool_;
  std::vector<glm::dvec2> pattern_;  // empty under automatic samples
  int rounds_ = 0;
  std::vector<Rgba8> halfway_;  // the picture after half of the least rounds
  Size blocks_;
  std::vector<float> needs_;  // the samples per pixel that each block would like
  std::vector<Region> parts_;
};

}  // namespace mandelscope::render
