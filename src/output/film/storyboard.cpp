#include "output/film/storyboard.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <optional>
#include <utility>

#include "formula/catalogue/situation.hpp"

namespace mandelscope::output {
namespace {

constexpr int kMaxWidenings = 2;       // each doubles the samples of a map
constexpr double kLeastDensity = 1.5;  // a map's samples to a pixel, in a frame's corners
// A map is made less dense to keep within kUsualMapBytes, but never below a sample to a pixel.
constexpr double kUsualMapBytes = 0x1p31;
constexpr double kMaxMapBytes = 0x1p32;
constexpr double kMorphOctavesASecond = 4;

double bytes_of(const ExponentialMap& map, const scene::Scene& scene) {
  return static_cast<double>(
      map.sector_samples(1) *
      (sizeof(scene::Sample) + scene::channels_of(scene).set.planes() * sizeof(float)));
}

// Whether no exponential map can serve it.
bool needs_own_pixels(const scene::Scene& scene) {
  return !scene.view.is_flat() || scene.buddhabrot ||
         catalogue::recurrence_of(scene.fractal)->depends_on_picture;
}

// How far the corners move, in pixels.
double motion_between(const scene::View& from, const scene::View& to, Size size) {
  if (from == to) return 0;
  const scene::PositionMap map = scene::position_map(from, size, to, size);
  double most = glm::radians(std::abs(to.tilt - from.tilt)) * size.height;
  for (const int x : {0, size.width}) {
    for (const int y : {0, size.height}) most = std::max(most, glm::distance(map({x, y}), glm::dvec2(x, y)));
  }
  return most;
}

// `before` is null for the take's first frame.
void add_step(Take& take, const scene::Scene* before, const scene::Scene& scene, const VideoJob& job) {
  Take::Step step{0, log2_scale_of(scene.view, job.size), scene.iterations.value_or(0)};
  if (before != nullptr) {
    const double motion =
        motion_between(before->view, scene.view, job.size) / glm::length(scene::centre_of(job.size));
    const bool morphs = before->fractal != scene.fractal || before->iterations != scene.iterations;
    step.travel = take.steps.back().travel +
                  std::max(std::log2(1 + motion), morphs ? kMorphOctavesASecond / job.fps : 0);
  }
  take.steps.push_back(step);
}

// A passage that frames are still being added to.
struct OpenPassage {
  Passage passage;
  scene::Scene first;
  std::optional<ExponentialMap> map;

  int pictures = 1;  // that differ from the one before

  Passage closed(const VideoJob& job) const {
    Passage result = passage;
    if (!map) return result;
    const double map_samples =
        static_cast<double>(map->sector_samples(1)) + passage.octaves * map->samples_per_octave();
    result.is_mapped = map_samples < static_cast<double>(job.size.area()) * job.samples * pictures;
    return result;
  }
};

}  // namespace

bool samples_serve(const scene::Scene& computed, const scene::Scene& wanted) {
  if (computed.iterations != wanted.iterations && catalogue::recurrence_of(wanted.fractal)->depends_on_limit)
    return false;
  return !needs_own_pixels(computed) && !needs_own_pixels(wanted) && computed.fractal == wanted.fractal &&
         computed.precision == wanted.precision &&
         scene::channels_of(computed).covers(scene::channels_of(wanted));
}

Storyboard::Storyboard(const VideoJob& job, const Progress& progress)
    : job_(job), timeline_(job.tour), frames_(job.frames()) {
  cut_into_takes(progress);
  cut_into_passages(progress);
}

double Storyboard::seconds_at(int frame) const {
  return frame == frames_ - 1 ? timeline_.seconds() : timeline_.seconds() * frame / (frames_ - 1);
}

std::size_t Storyboard::take_at(int frame) const {
  return std::ranges::upper_bound(takes_, frame, {}, &Take::lead) - takes_.begin() - 1;
}

scene::Scene Storyboard::scene_in(std::size_t take, int frame) const {
  tour::Moment moment = at(frame);
  return std::move(moment.incoming && frame < takes_[take].lead ? *moment.incoming : moment.scene);
}

const Passage& Storyboard::passage_at(int frame) const {
  return *std::ranges::lower_bound(passages_, frame, {}, &Passage::last);
}

void Storyboard::cut_into_takes(const Progress& progress) {
  // The times of the cuts, and of the ends of the cross-fades.
  std::vector<double> breaks;
  for (std::size_t stop = 1; stop < job_.tour.stops.size(); ++stop) {
    if (timeline_.arrival(stop) == timeline_.departure(stop - 1)) {
      breaks.push_back(timeline_.arrival(stop));
    } else if (!timeline_.leg_to(stop).obstacles().empty()) {
      breaks.push_back(timeline_.fade_end(stop));
    }
  }
  std::ranges::sort(breaks);

  std::optional<scene::Scene> leading;
  std::optional<scene::Scene> incoming;
  std::ptrdiff_t breaks_passed = 0;
  for (int frame = 0; frame < frames_; ++frame) {
    progress.throw_if_cancelled();
    tour::Moment moment = at(frame);
    const std::ptrdiff_t passed = std::ranges::upper_bound(breaks, seconds_at(frame)) - breaks.begin();
    if (std::exchange(breaks_passed, passed) != passed || (incoming && !moment.incoming)) {
      leading = std::exchange(incoming, std::nullopt);
      if (leading) takes_.back().lead = frame;
    }
    if (!leading) takes_.push_back({frame, frame});
    add_step(takes_[takes_.size() - (incoming ? 2 : 1)], leading ? &*leading : nullptr, moment.scene, job_);
    if (moment.incoming) {
      if (!incoming) takes_.push_back({frame, frames_});
      add_step(takes_.back(), incoming ? &*incoming : nullptr, *moment.incoming, job_);
    }
    leading = std::move(moment.scene);
    incoming = std::move(moment.incoming);
  }
}

// Another map has other noise, which would show while the picture is nearly still. So a map stays in use
// until the picture moves, and a film that sets out by diving begins with the map of that dive.
void Storyboard::cut_into_passages(const Progress& progress) {
  std::optional<OpenPassage> open;
  scene::Scene before;
  for (int frame = 0; frame < frames_; ++frame) {
    progress.throw_if_cancelled();
    tour::Moment moment = at(frame);
    const scene::Scene& scene = moment.scene;
    const Passage own = passage_from(frame, moment);
    const auto suits = [&](const Passage& passage) {
      return (hub_of(passage) == hub_of(own) && passage.widenings == own.widenings) ||
             motion_between(before.view, scene.view, job_.size) < 1;
    };
    if (open && open->map && samples_serve(open->first, scene) && open->map->covers(scene.view) &&
        suits(open->passage)) {
      open->passage.last = frame;
      open->passage.log2_finest = std::min(open->passage.log2_finest, own.log2_finest);
      open->passage.octaves += std::abs(scene.view.zoom.log2_abs() - before.view.zoom.log2_abs());
      open->pictures += scene == before ? 0 : 1;
    } else {
      if (open) passages_.push_back(open->closed(job_));
      open.emplace();
      open->passage = own;
      open->first = scene;
      if (own.widenings <= kMaxWidenings && !needs_own_pixels(scene)) open->map = map_for(own, scene, {});
      if (open->map && bytes_of(*open->map, scene) > kMaxMapBytes) open->map.reset();
    }
    before = std::move(moment.scene);
  }
  if (open) passages_.push_back(open->closed(job_));
}

Passage Storyboard::passage_from(int frame, const tour::Moment& moment) const {
  Passage passage{frame, frame, moment.stop};
  if (moment.stop == 0 && job_.tour.stops.size() > 1 && timeline_.leg_to(1).route().summit() == 0 &&
      timeline_.arrival(1) > timeline_.departure(0)) {
    passage.stop = 1;
  }
  const scene::View& view = moment.scene.view;
  passage.log2_finest = log2_scale_of(view, job_.size);
  const double reach = ExponentialMap::reach(view, job_.size, hub_of(passage), view.transform) /
                       (ExponentialMap::kOverreach * glm::length(scene::centre_of(job_.size)));
  passage.widenings = static_cast<int>(std::clamp(std::ceil(2 * std::log2(reach)), 0.0, kMaxWidenings + 1.0));
  return passage;
}

ExponentialMap Storyboard::map_of(const Passage& passage, double spare_octaves) const {
  return map_for(passage, at(passage.first).scene, {passage.log2_finest, passage.octaves, spare_octaves});
}

// Only in the corners is a map less dense than the job's samples. Its use does not change its density.
ExponentialMap Storyboard::map_for(const Passage& passage, const scene::Scene& first,
                                   const ExponentialMap::Use& use) const {
  const auto with_density = [&](double density, const ExponentialMap::Use& for_use) {
    return ExponentialMap(hub_of(passage), first.view.transform, job_.size,
                          glm::length(scene::centre_of(job_.size)) * std::exp2(passage.widenings / 2.0),
                          density, for_use);
  };
  const double density = std::max(kLeastDensity, job_.samples / 2.0);
  const double excess = bytes_of(with_density(density, {}), first) / kUsualMapBytes;
  return with_density(excess > 1 ? std::max(1.0, density / excess) : density, use);
}

const DecimalComplex& Storyboard::hub_of(const Passage& passage) const {
  return job_.tour.stops[passage.stop].scene.view.centre;
}

}  // namespace mandelscope::output
