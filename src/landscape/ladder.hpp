#pragma once

#include <optional>

#include "landscape/pass.hpp"
#include "render/rendition.hpp"

namespace mandelscope::landscape {

Quality final_quality(const render::Rendition::Request& request);

// Chooses the quality at which a device keeps up with a moving view.
class QualityLadder {
 public:
  explicit QualityLadder(bool is_gpu);

  Quality quality() const;
  // The time for one whole picture in motion: its survey, its new tiles and its rays.
  double budget_seconds() const;
  // The time that building its terrain and casting its rays are expected to take.
  double drawing_seconds() const { return drawing_seconds_; }
  // Notes that drawing took so long at the present quality, and moves to another rung if that fits better.
  void learn(double drawing_seconds);

  // The next quality on the way from this one to the final one, `last`, if a step between them is worth its
  // time.
  static std::optional<Quality> sharper_than(Quality quality, Quality last);

 private:
  double budget_at(std::size_t rung) const;

  bool is_gpu_;
  std::size_t rung_;
  double drawing_seconds_ = 0;
};

}  // namespace mandelscope::landscape
