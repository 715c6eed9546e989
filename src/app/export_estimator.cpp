#include "app/export_estimator.hpp"

namespace mandelscope::app {
namespace {

bool costs_the_same(const output::PictureJob& a, const output::PictureJob& b) {
  return a.scene == b.scene && a.size == b.size && a.samples == b.samples && a.bit_depth == b.bit_depth &&
         a.path.extension() == b.path.extension();
}

}  // namespace

void ExportEstimator::stop() {
  if (attempt_) attempt_->stop.request_stop();
}

std::optional<output::PictureEstimate> ExportEstimator::estimate(const output::PictureJob& job) {
  if (attempt_ && !attempt_->stop.stop_requested() && costs_the_same(attempt_->job, job))
    return attempt_->result;
  stop();
  // A trial beside other work would be slow, and would slow the picture.
  if ((attempt_ && !attempt_->has_ended) || explorer_.is_moving() ||
      view_.phase() < viewport::Phase::Animating)
    return std::nullopt;
  attempt_ = std::make_shared<Attempt>();
  attempt_->job = job;
  jobs_.start(Job::Kind::Background, "Estimating the export",
              [attempt = attempt_, options = view_.status().engine](const Progress& progress) {
                const std::stop_callback on_quit(progress.stop, [&] { attempt->stop.request_stop(); });
                std::optional<output::PictureEstimate> result;
                try {
                  devices::Engine engine(options);
                  result = output::estimate_picture(engine, attempt->job, {attempt->stop.get_token()});
                } catch (const std::exception&) {
                  result.reset();  // the export itself will name any cause
                }
                return [attempt, result] {
                  attempt->has_ended = true;
                  attempt->result = result;
                };
              });
  return std::nullopt;
}

}  // namespace mandelscope::app
