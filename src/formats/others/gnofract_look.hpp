#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "formats/recipe.hpp"
#include "scene/look/look.hpp"

namespace mandelscope::formats {

// The colours of a Gnofract 4D file, in any of the forms that it has had.
struct GnofractColours {
  std::optional<scene::Palette> gradient;
  std::optional<std::string>
      tint;  // in place of a gradient: statements that set red, green and blue by `count`
  Rgba8 outer_solid{0, 0, 0};
  Rgba8 inner_solid{0, 0, 0};
};

// A map that the file names is looked for beside it.
GnofractColours gnofract_colours(const Fields& fields, const std::filesystem::path& file,
                                 std::vector<std::string>& notes);

// The look of a file that has a gradient or a tint. It gives the recipe its colouring part.
scene::Look gnofract_look(const Fields& fields, const GnofractColours& colours, Recipe& recipe,
                          std::vector<std::string>& notes);

// The `bailout` of a section, which one for the whole file overrides.
double gnofract_bailout(const Fields& fields, std::string_view section);

}  // namespace mandelscope::formats
