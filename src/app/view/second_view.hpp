#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "app/view/live_view.hpp"

namespace mandelscope::app {

// A LiveView beside the window's own, opened when it is first needed. It then stays open, since closing one
// may wait for the window's thread.
class SecondView {
 public:
  explicit SecondView(std::function<void()> wake) : wake_(std::move(wake)) {}

  // Opens the view on that engine, or moves it there.
  void use_engine(const devices::EngineOptions& engine) {
    if (!view_) {
      view_ = std::make_unique<LiveView>(std::vector{engine}, wake_);
    } else if (engine != engine_) {
      view_->switch_engine(engine);
    }
    engine_ = engine;
  }

  // As a pointer, which is null until an engine is given.
  explicit operator bool() const { return view_ != nullptr; }
  LiveView& operator*() const { return *view_; }
  LiveView* operator->() const { return view_.get(); }

 private:
  std::function<void()> wake_;
  std::unique_ptr<LiveView> view_;
  devices::EngineOptions engine_;
};

}  // namespace mandelscope::app
