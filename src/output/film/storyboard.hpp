#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "output/film/exponential_map.hpp"
#include "output/film/video_job.hpp"
#include "tour/timeline.hpp"

namespace mandelscope::output {

// Frames that show one scene as it changes. Two takes overlap during a cross-fade.
struct Take {
  struct Step {
    double travel = 0;  // how much the picture has changed since the first frame, in about octaves
    double log2_scale = 0;
    std::uint64_t limit = 0;  // 0 for automatic
  };

  int first = 0;
  int lead = 0;  // the first frame at which it is Moment::scene; until then it is Moment::incoming
  std::vector<Step> steps;

  int last() const { return first + static_cast<int>(steps.size()) - 1; }
  const Step& at(int frame) const { return steps[frame - first]; }
};

// Frames that one exponential map can serve, or a single frame.
struct Passage {
  int first = 0;
  int last = 0;
  std::size_t stop = 0;    // whose centre is its hub
  int widenings = 0;       // of the map by half an octave, because the hub is off the middle
  bool is_mapped = false;  // whether the map has fewer samples than the frames
  double log2_finest = 0;  // the scale of its deepest frame
  double octaves = 0;      // travelled
};

// What each frame of a film shows, and how it is made. It depends on no device. The job must outlive it.
class Storyboard {
 public:
  Storyboard(const VideoJob& job, const Progress& progress);

  int frames() const { return frames_; }
  tour::Moment at(int frame) const { return timeline_.at(seconds_at(frame)); }
  tour::ShownCaption caption_at(int frame) const { return timeline_.caption_at(seconds_at(frame)); }

  std::span<const Take> takes() const { return takes_; }
  // The take of a frame's scene. During a cross-fade, the next take is that of the incoming scene.
  std::size_t take_at(int frame) const;
  scene::Scene scene_in(std::size_t take, int frame) const;

  std::span<const Passage> passages() const { return passages_; }
  const Passage& passage_at(int frame) const;
  // A passage's map, with room for pictures that are so much wider than a frame.
  ExponentialMap map_of(const Passage& passage, double spare_octaves = 0) const;

 private:
  double seconds_at(int frame) const;
  void cut_into_takes(const Progress& progress);
  void cut_into_passages(const Progress& progress);
  Passage passage_from(int frame, const tour::Moment& moment) const;
  ExponentialMap map_for(const Passage& passage, const scene::Scene& first,
                         const ExponentialMap::Use& use) const;
  const DecimalComplex& hub_of(const Passage& passage) const;

  const VideoJob& job_;
  tour::Timeline timeline_;
  int frames_;
  std::vector<Take> takes_;
  std::vector<Passage> passages_;
};

// Whether samples that were computed for one scene are right for another, up to its limit.
bool samples_serve(const scene::Scene& computed, const scene::Scene& wanted);

}  // namespace mandelscope::output
