#pragma once

#include <utility>

#include "app/messages.hpp"
#include "viewport/picture_stack.hpp"
#include "viewport/viewport.hpp"

namespace mandelscope::app {

// The window's end of a viewport: asks for a scene when it changes, and composes what has arrived.
class LiveView {
 public:
  LiveView(std::vector<devices::EngineOptions> engines, std::function<void()> wake)
      : viewport_(std::move(engines), std::move(wake)) {}

  // Once a frame, before `update`. Throws DeviceFailure if none of the engines could be opened.
  void receive(Messages& messages);
  // Once a frame. `shown` is the view on screen, which may still be on its way to the request's.
  void update(const viewport::DrawRequest& request, const scene::View& shown);

  const viewport::Composition& composition() const { return composition_; }
  const viewport::ViewStatus& status() const { return status_; }
  // The phase of the latest request, which the worker may not have seen yet, or whose device is still
  // opening.
  viewport::Phase phase() const {
    return status_.is_open && status_.request == number_ ? status_.phase : viewport::Phase::Drawing;
  }
  // The iteration limit that the latest request ended with. Until then, the status holds an older picture's.
  std::optional<std::uint64_t> final_limit() const {
    return phase() >= viewport::Phase::Smoothing ? std::optional(status_.limit) : std::nullopt;
  }
  // The contrast that the finished picture settles at. Nothing unless the latest request was for that scene.
  std::optional<scene::Contrast> final_contrast(const scene::Scene& scene) const;
  // The time that this view took to iterate. Nothing until it is finished.
  std::optional<double> seconds() const {
    return status_.request >= samples_number_ && status_.seconds > 0 ? std::optional(status_.seconds)
                                                                     : std::nullopt;
  }
  // Whether all that is on screen was drawn for the latest request's fractal, limit and look, at its place.
  bool shows_request() const;
  bool is_busy() const { return phase() > viewport::Phase::Halted && phase() < viewport::Phase::Animating; }

  // The scene, on Auto precision if it asks for doubles and the device has none.
  scene::Scene drawable(scene::Scene scene) const;
  // The longest orbit that a search should follow.
  std::uint64_t search_limit() const;

  // The miniatures that have arrived since the last call.
  std::vector<viewport::Miniature> take_miniatures() { return std::exchange(miniatures_, {}); }

  void halt() { viewport_.halt(); }
  // Takes up the work after a halt.
  void resume() { request_.reset(); }
  void switch_engine(const devices::EngineOptions& options);
  // `receive` is called from LiveView::receive, with the samples of the next picture that is finished.
  void take_snapshot(std::function<void(std::shared_ptr<const viewport::SampleSnapshot>)> receive);

 private:
  viewport::Viewport viewport_;
  std::optional<viewport::DrawRequest> request_;
  std::uint64_t number_ = 0;
  std::uint64_t samples_number_ = 0;  // of the last request that needed other samples
  viewport::ViewStatus status_;
  viewport::PictureStack stack_;
  std::vector<viewport::Miniature> miniatures_;
  viewport::Composition composition_;
  std::optional<scene::View> composed_view_;  // none once the composition is out of date
  std::function<void(std::shared_ptr<const viewport::SampleSnapshot>)> receive_snapshot_;
};

}  // namespace mandelscope::app
