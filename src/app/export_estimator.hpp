#pragma once

#include <memory>
#include <optional>
#include <stop_token>

#include "app/jobs.hpp"
#include "app/view/explorer.hpp"
#include "app/view/live_view.hpp"
#include "output/picture/estimate.hpp"

namespace mandelscope::app {

// Keeps an estimate for a picture whose settings change, with one trial at a time in the background.
class ExportEstimator {
 public:
  ExportEstimator(const Explorer& explorer, const LiveView& view, Jobs& jobs)
      : explorer_(explorer), view_(view), jobs_(jobs) {}
  ExportEstimator(const ExportEstimator&) = delete;
  ExportEstimator& operator=(const ExportEstimator&) = delete;
  ~ExportEstimator() { stop(); }

  // Once a frame. Nothing until the estimate for this job is there.
  std::optional<output::PictureEstimate> estimate(const output::PictureJob& job);

 private:
  struct Attempt {
    output::PictureJob job;
    std::stop_source stop;
    bool has_ended = false;
    std::optional<output::PictureEstimate> result;
  };

  void stop();

  const Explorer& explorer_;
  const LiveView& view_;
  Jobs& jobs_;
  std::shared_ptr<Attempt> attempt_;
};

}  // namespace mandelscope::app
