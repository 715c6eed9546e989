#include "output/film/keyframe_plan.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include "output/film/colour_probe.hpp"
#include "render/film/keyframe.hpp"

namespace mandelscope::output {
namespace {

// A keyframe costs up to 1.7 frames, and each frame that is resampled a little more.
constexpr int kFewestFramesAKey = 3;
// More would save little, and the colours are checked at only a few of them.
constexpr int kMostFramesAKey = 32;
// The pixels around a keyframe's frames, which its resampling and its relief look at.
constexpr double kKeyframeBorder = 3;
// A frame that met its keyframe's texels exactly would be sharper than those around it, which shows as a
// pulse. This far off, in pixels, it is as sharp as their mean. A picture that stands still has no such
// neighbours.
constexpr double kMovingKeyOffset = 0.106;

}  // namespace

// Goes through the passage once, and makes each fade as long as it can be.
class KeyframePlan::Builder {
 public:
  Builder(KeyframePlan& plan, const VideoJob& job, const FilmPlanner& planner, const Passage& passage,
          ThreadPool& pool)
      : plan_(plan),
        board_(plan.board_),
        size_(job.size),
        planner_(planner),
        passage_(passage),
        probe_(pool),
        next_frame_(passage.first) {}

  void build(const Progress& progress) {
    for (look_ahead(); ahead_.size() > 1; look_ahead()) {
      progress.throw_if_cancelled();
      std::size_t end = last_in_reach();
      while (end >= kFewestFramesAKey && !colours_fade_to(end)) end = end * 2 / 3;
      if (end >= kFewestFramesAKey) add_fade_to(end);
      ahead_.erase(ahead_.begin(),
                   ahead_.begin() + static_cast<std::ptrdiff_t>(end >= kFewestFramesAKey ? end : 1));
    }
    for (std::size_t index = 0; index < bounds_.size(); ++index) lay_out(plan_.keys_[index], bounds_[index]);
  }

 private:
  // A rectangle of positions.
  struct Bounds {
    glm::dvec2 low;
    glm::dvec2 high;

    void include(const scene::View& other, const scene::View& own, Size size) {
      const scene::PositionMap map = scene::position_map(other, size, own, size);
      for (const int x : {0, size.width}) {
        for (const int y : {0, size.height}) {
          low = glm::min(low, map({x, y}));
          high = glm::max(high, map({x, y}));
        }
      }
    }
  };

  // What one or more frames in a row show.
  struct Shown {
    int first = 0;
    int last = 0;
    std::size_t take = 0;
    bool is_in_cross_fade = false;
    Exposed picture;
  };

  // One more than a fade can span, so that the last of those is known to its last frame.
  void look_ahead() {
    for (; ahead_.size() < kMostFramesAKey + 2 && next_frame_ <= passage_.last; ++next_frame_) {
      tour::Moment moment = board_.at(next_frame_);
      const std::size_t take = board_.take_at(next_frame_);
      Shown shown{next_frame_, next_frame_, take, moment.incoming.has_value(),
                  planner_.exposed(std::move(moment.scene), take, next_frame_)};
      if (!ahead_.empty() && ahead_.back().take == take && ahead_.back().picture == shown.picture &&
          ahead_.back().is_in_cross_fade == shown.is_in_cross_fade) {
        ahead_.back().last = next_frame_;
      } else {
        ahead_.push_back(std::move(shown));
      }
    }
  }

  Bounds whole_frame() const { return {glm::dvec2(0), glm::dvec2(size_.width, size_.height)}; }
  const scene::View& view_of(std::size_t index) const { return ahead_[index].picture.scene.view; }
  double log2_scale_at(std::size_t index) const {
    return board_.takes()[ahead_[index].take].at(ahead_[index].first).log2_scale;
  }

  bool holds(std::size_t key, std::size_t other) const {
    Bounds bounds = whole_frame();
    bounds.include(view_of(other), view_of(key), size_);
    return glm::all(
               glm::lessThanEqual(bounds.high - bounds.low, whole_frame().high * std::exp2(kMostOctaves))) &&
           log2_scale_at(other) - log2_scale_at(key) <= kMostOctaves;
  }

  // A fade ends where the picture stands still, since it must not go on meanwhile.
  std::size_t last_in_reach() const {
    // A vignette belongs to the frame, and must not move with what is resampled.
    const auto is_painted_alone = [](const Shown& shown) {
      return shown.is_in_cross_fade || shown.picture.scene.look.finishing.vignette > 0;
    };
    if (is_painted_alone(ahead_[0])) return 0;
    std::size_t end = 0;
    while (end < kMostFramesAKey && end + 1 < ahead_.size()) {
      const Shown& next = ahead_[end + 1];
      if (next.take != ahead_[0].take || is_painted_alone(next) || !holds(0, end + 1) || !holds(end + 1, 0))
        break;
      ++end;
      if (next.last > next.first) break;
    }
    return end;
  }

  // To the colouring, the same samples in a wider view are those of a higher picture.
  bool colours_fade_to(std::size_t end) {
    const scene::ChannelSet channels = scene::channels_of(ahead_[0].picture.scene).set;
    const auto share_at = [&](std::size_t index) {
      return plan_.share_of(ahead_[index].first, ahead_[0].last, ahead_[end].first);
    };
    const auto first_past = [&](double share) {
      std::size_t index = 1;
      while (index + 1 < end && share_at(index) < share) ++index;
      return index;
    };
    const auto passes_at = [&](std::size_t between) {
      const auto shading_of = [&](std::size_t index) {
        return ahead_[index].picture.shading(size_.height *
                                             std::exp2(log2_scale_at(index) - log2_scale_at(between)));
      };
      return probe_.fade_passes_for(shading_of(between), shading_of(0), shading_of(end), share_at(between),
                                    channels);
    };
    // The first frame tells colours that hardly change from those that come full circle.
    return passes_at(first_past(0.5)) && passes_at(first_past(0.25)) && passes_at(first_past(0.75)) &&
           passes_at(1);
  }

  void add_fade_to(std::size_t end) {
    for (const std::size_t index : {std::size_t{0}, end}) {
      const Shown& shown = ahead_[index];
      if (plan_.keys_.empty() || plan_.keys_.back().first != shown.first) {
        plan_.keys_.push_back(
            {.first = shown.first, .last = shown.last, .log2_widest = log2_scale_at(index)});
        bounds_.push_back(whole_frame());
      }
      Key& key = plan_.keys_.back();
      key.fades_to_next = index == 0;
      for (std::size_t served = 1; served < end; ++served) {
        bounds_.back().include(view_of(served), view_of(index), size_);
        key.log2_widest = std::max(key.log2_widest, log2_scale_at(served));
      }
    }
  }

  void lay_out(Key& key, const Bounds& bounds) const {
    const bool moves = key.first == key.last && key.first > 0 && key.last < board_.frames() - 1;
    key.corner = glm::floor(bounds.low - kKeyframeBorder) + (moves ? kMovingKeyOffset : 0);
    const glm::ivec2 extent(glm::ceil(bounds.high + kKeyframeBorder - key.corner));
    key.size = {extent.x, extent.y};
  }

  KeyframePlan& plan_;
  const Storyboard& board_;
  Size size_;
  const FilmPlanner& planner_;
  const Passage& passage_;
  ColourProbe probe_;
  int next_frame_;
  std::deque<Shown> ahead_;     // from where the next fade would begin
  std::vector<Bounds> bounds_;  // of the frames that each key serves
};

// With fewer samples a keyframe would be smoother than a frame that is painted by itself, and with more, the
// errors of a fade would no longer hide in the noise. Beyond 4K, two keyframes would take gigabytes.
bool KeyframePlan::suits(const VideoJob& job) {
  constexpr Size kLargest{4096, 2304};
  return job.samples == render::Keyframe::kCells && job.size.area() <= kLargest.area();
}

KeyframePlan::KeyframePlan(const VideoJob& job, const Storyboard& board, const FilmPlanner& planner,
                           const Passage& passage, ThreadPool& pool, const Progress& progress)
    : board_(board) {
  Builder(*this, job, planner, passage, pool).build(progress);
}

double KeyframePlan::share_of(int frame, int from, int to) const {
  const Take& take = board_.takes()[board_.take_at(frame)];
  const double way = take.at(to).travel - take.at(from).travel;
  return way > 0 ? (take.at(frame).travel - take.at(from).travel) / way : 1.0 * (frame - from) / (to - from);
}

std::optional<KeyframePlan::Mix> KeyframePlan::mix_at(int frame) const {
  const auto next = std::ranges::upper_bound(keys_, frame, {}, &Key::first);
  if (next == keys_.begin()) return std::nullopt;
  const std::size_t from = next - keys_.begin() - 1;
  if (frame <= keys_[from].last) return Mix{from};
  if (!keys_[from].fades_to_next) return std::nullopt;
  return Mix{from, share_of(frame, keys_[from].last, next->first)};
}

}  // namespace mandelscope::output
