#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/pixel.hpp"
#include "formats/text/field.hpp"

namespace mandelscope::formats {

// The colours of `colors`, or else of `map`. A map, as in colors=@blues.map, is looked for beside the
// parameter file. There are none if the entry gives none, and then also a note if its map is not there.
std::vector<Rgba8> fractint_colours(const Fields& commands, const std::filesystem::path& parameter_file,
                                    std::vector<std::string>& notes);

// The colours of an entry that gives none.
std::vector<Rgba8> usual_fractint_colours(const Fields& commands);

}  // namespace mandelscope::formats
