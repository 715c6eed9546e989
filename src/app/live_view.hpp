#pragma once

#include "app/messages.hpp"
#include "viewport/picture_stack.hpp"
#include "viewport/viewport.hpp"

namespace mandelscope {

// The window's end of a viewport: asks for a scene when it changes, and composes what has arrived.
class LiveView {
 public:
  LiveView(const EngineOptions& options, std::function<void()> wake)
      : viewport_(options, std::move(wake)), status_(viewport_.take_news().status) {}

  // Once a frame. `shown` is the view on screen, which may still be on its way to the request's.
  void update(const DrawRequest& request, const View& shown, Messages& messages);

  const Composition& composition() const { return composition_; }
  const ViewStatus& status() const { return status_; }
  // Of the latest request, which the worker may not have seen yet.
  Phase phase() const { return status_.request == number_ ? status_.phase : Phase::Drawing; }
  // The iteration limit that the latest request ended with. Until then, the status holds an older picture's.
  std::optional<std::uint64_t> final_limit() const {
    return phase() >= Phase::Smoothing ? std::optional(status_.limit) : std::nullopt;
  }
  bool is_busy() const { return phase() > Phase::Halted && phase() < Phase::Animating; }

  void halt() { viewport_.halt(); }
  // Takes up the work after a halt.
  void resume() { request_.reset(); }
  void switch_engine(const EngineOptions& options);
  // `receive` is called from `update`, with the samples of the next picture that is finished.
  void take_snapshot(std::function<void(std::shared_ptr<const SampleSnapshot>)> receive);

 private:
  Viewport viewport_;
  std::optional<DrawRequest> request_;
  std::uint64_t number_ = 0;
  ViewStatus status_;
  PictureStack stack_;
  Composition composition_;
  View composed_view_;
  std::function<void(std::shared_ptr<const SampleSnapshot>)> receive_snapshot_;
};

}  // namespace mandelscope
