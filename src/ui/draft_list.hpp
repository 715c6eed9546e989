#pragma once

#include <functional>
#include <initializer_list>

#include "app/application.hpp"

namespace mandelscope {

// A heading and a row for each draft of those kinds, if there is any. A click on one calls `restore`.
void draw_drafts(Application& app, const char* title, std::initializer_list<Work::Kind> kinds,
                 const std::function<void(const Work&)>& restore);
// The same, where a click calls restore_work.
void draw_drafts(Application& app, const char* title, Work::Kind kind);

}  // namespace mandelscope
