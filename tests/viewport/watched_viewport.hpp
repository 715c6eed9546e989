#pragma once

#include <gtest/gtest.h>

#include "modules.hpp"
#include "viewport/eventually.hpp"
#include "viewport/viewport.hpp"

namespace mandelscope {

inline constexpr Size kSize{160, 96};
inline const EngineOptions kCpu{.backend = BackendKind::Cpu, .threads = 2};

inline Scene place(const char* re, const char* im, const char* zoom) {
  return {.view = {{Decimal::parse(re), Decimal::parse(im)}, Decimal::parse(zoom)}};
}

// A viewport, and the latest of its news.
struct WatchedViewport {
  explicit WatchedViewport(const EngineOptions& options = kCpu) : viewport_({options}, {}) {}

  void request(const Scene& scene, int samples = 1) {
    number_ = viewport_.request({scene, kSize, {}, samples});
  }

  bool reaches(Phase phase) {
    return eventually([&] {
      ViewportNews news = viewport_.take_news();
      for (const auto& picture : news.pictures) {
        (picture->role() == Picture::Role::Foreground ? picture_ : backdrop_) = picture;
      }
      problems_.insert(problems_.end(), news.problems.begin(), news.problems.end());
      if (news.snapshot) snapshot_ = news.snapshot;
      status_ = news.status;
      return status_.request == number_ && status_.phase == phase;
    });
  }

  // The share of the finished picture's samples that a direct render agrees with.
  double agreement(Scene scene) {
    viewport_.want_snapshot();
    snapshot_.reset();
    if (!eventually([&] { return reaches(Phase::Done) && snapshot_; })) return 0;
    scene.iterations = snapshot_->task.limit;
    Engine engine(kCpu);
    const auto grid = engine.backend().make_grid(kSize);
    engine.render(scene, Framing::whole(kSize), *grid, {});
    double agreed = 0;
    for (std::size_t i = 0; const Sample& sample : grid->samples()) {
      const double ours = snapshot_->samples.at(i++).escape_value();
      agreed += ours == sample.escape_value() || std::abs(ours - sample.escape_value()) < 0.02;
    }
    return agreed / static_cast<double>(kSize.area());
  }

  Viewport viewport_;
  std::uint64_t number_ = 0;
  ViewStatus status_;
  std::shared_ptr<const Picture> picture_;
  std::shared_ptr<const Picture> backdrop_;
  std::shared_ptr<const SampleSnapshot> snapshot_;
  std::vector<std::string> problems_;
};

}  // namespace mandelscope
