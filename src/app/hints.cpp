#include "app/hints.hpp"

#include <algorithm>
#include <array>

namespace mandelscope::app {
namespace {

struct HintEntry {
  Hint hint;
  const char* key;  // in the settings
  const char* text;
};

constexpr auto kHints = std::to_array<HintEntry>({
    {Hint::Zoom, "zoom", "Point at an edge, then scroll or double-click to zoom in"},
    {Hint::Pan, "pan", "Drag the picture to move around"},
    {Hint::Places, "places", "Click Places for a gallery of beautiful spots"},
    {Hint::Looks, "looks", "Click Looks to see this view in other colours"},
    {Hint::Save, "save", "Click Picture to save this view, for a screen or for a print"},
    {Hint::Explain, "explain", "Click Explain to learn why a point has its colour"},
});

bool is_followed(const Settings& settings, const HintEntry& entry) {
  return std::ranges::count(settings.followed_hints, entry.key) > 0;
}

}  // namespace

std::optional<Hint> next_hint(const Settings& settings) {
  for (const HintEntry& entry : kHints) {
    if (!is_followed(settings, entry)) return entry.hint;
  }
  return std::nullopt;
}

const char* hint_text(Hint hint) {
  return kHints.at(static_cast<std::size_t>(hint)).text;
}

void note_followed(Settings& settings, Hint hint) {
  const HintEntry& entry = kHints.at(static_cast<std::size_t>(hint));
  if (!is_followed(settings, entry)) settings.followed_hints.emplace_back(entry.key);
}

void dismiss_hints(Settings& settings) {
  for (const HintEntry& entry : kHints) note_followed(settings, entry.hint);
}

}  // namespace mandelscope::app
