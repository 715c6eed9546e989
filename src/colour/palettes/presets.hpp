#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scene/look/look.hpp"

namespace mandelscope::colour {

// A built-in look.
struct Preset {
  std::string name;         // as --look takes it: lower case, with hyphens
  std::string description;  // a phrase, for a tooltip
  scene::Look look;
};

// The first is the look of a new scene.
const std::vector<Preset>& presets();

// The preset of that name, in any letter case.
std::optional<scene::Look> find_preset(std::string_view name);
// The preset of that name. Throws an InputError that lists the names.
scene::Look preset_named(std::string_view name);

}  // namespace mandelscope::colour
