#pragma once

#include <optional>
#include <vector>

#include "output/film/film_planner.hpp"

namespace mandelscope::output {

// Which frames of a mapped passage are painted as keyframes, so that those between can be resampled from
// them. A frame lies between two only while they are close in view, and in colour. It depends on no earlier
// frame.
class KeyframePlan {
 public:
  // How much wider than its own frame a keyframe may be, to hold the frames that it serves.
  static constexpr double kMostOctaves = 0.35;

  struct Key {
    // The picture stands still from the first frame to the last.
    int first = 0;
    int last = 0;
    // What to paint, in the pixels of that picture.
    glm::dvec2 corner{0.0};
    Size size;
    double log2_widest = 0;  // the scale of the widest frame that it serves
    bool fades_to_next = false;
  };
  struct Mix {
    std::size_t from = 0;  // a key
    double share = 0;      // of the next one
  };

  // Whether frames of that job can be made from keyframes at all.
  static bool suits(const VideoJob& job);

  KeyframePlan(const VideoJob& job, const Storyboard& board, const FilmPlanner& planner,
               const Passage& passage, ThreadPool& pool, const Progress& progress);

  const std::vector<Key>& keys() const { return keys_; }
  // Nothing for a frame that is painted by itself.
  std::optional<Mix> mix_at(int frame) const;

 private:
  class Builder;

  // The place of a frame between two others in a take: by how far the picture has changed, or else by time.
  double share_of(int frame, int from, int to) const;

  const Storyboard& board_;
  std::vector<Key> keys_;
};

}  // namespace mandelscope::output
