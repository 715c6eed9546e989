#pragma once

#include <functional>
#include <initializer_list>

#include "app/actions/file_actions.hpp"

namespace mandelscope::ui {

class DraftList {
 public:
  DraftList(app::Drafts& drafts, app::FileActions& files, app::Messages& messages)
      : drafts_(drafts), files_(files), messages_(messages) {}

  // A heading and a row for each draft of those kinds, if there is any. A click on one restores it, by
  // `restore` if that is given.
  void draw(const char* title, std::initializer_list<app::Work::Kind> kinds,
            const std::function<void(const app::Work&)>& restore = {});

 private:
  app::Drafts& drafts_;
  app::FileActions& files_;
  app::Messages& messages_;
};

}  // namespace mandelscope::ui
