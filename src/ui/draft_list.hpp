#pragma once

#include <functional>
#include <initializer_list>

#include "app/file_actions.hpp"

namespace mandelscope {

class DraftList {
 public:
  DraftList(Drafts& drafts, FileActions& files, Messages& messages)
      : drafts_(drafts), files_(files), messages_(messages) {}

  // A heading and a row for each draft of those kinds, if there is any. A click on one restores it, by
  // `restore` if that is given.
  void draw(const char* title, std::initializer_list<Work::Kind> kinds,
            const std::function<void(const Work&)>& restore = {});

 private:
  Drafts& drafts_;
  FileActions& files_;
  Messages& messages_;
};

}  // namespace mandelscope
