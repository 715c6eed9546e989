#pragma once

#include <gtest/gtest.h>

#include "app/application.hpp"
#include "modules.hpp"
#include "platform/folders.hpp"
#include "viewport/eventually.hpp"

namespace mandelscope {

inline constexpr Size kSmall{128, 72};

class ApplicationThreads : public testing::Test {
 protected:
  Application& start(std::optional<Scene> scene = {}) {
    return app_.emplace(ApplicationOptions{.scene = std::move(scene),
                                           .engine = {.backend = BackendKind::Cpu},
                                           .samples = 1,
                                           .size = kSmall,
                                           .config_folder = folder_.path(),
                                           .state_folder = folder_.path(),
                                           .data_folder = folder_.path(),
                                           .screenshot_folder = folder_ / "shots"});
  }

  bool runs_until(const std::function<bool()>& holds) {
    return eventually([&] {
      app_->update(0.05, {}, {});
      return holds();
    });
  }

  bool comes_to_rest() {
    return runs_until(
        [&] { return app_->jobs().is_empty() && !app_->explorer().is_moving() && !app_->view().is_busy(); });
  }

  bool says(std::string_view words) {
    return std::ranges::any_of(app_->messages().shown(), [&](const Message& message) {
      return message.text.find(words) != std::string::npos;
    });
  }

  TemporaryFolder folder_;
  std::optional<Application> app_;
};

}  // namespace mandelscope
