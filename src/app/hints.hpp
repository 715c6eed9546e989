#pragma once

#include <optional>

#include "app/storage/settings.hpp"

// A newcomer's first steps. Each is suggested in turn, until it has been taken once.
namespace mandelscope::app {

enum class Hint { Zoom, Pan, Places, Looks, Save, Explain };

std::optional<Hint> next_hint(const Settings& settings);
const char* hint_text(Hint hint);
void note_followed(Settings& settings, Hint hint);
void dismiss_hints(Settings& settings);

}  // namespace mandelscope::app
