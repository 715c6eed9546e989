#pragma once

#include <filesystem>
#include <vector>

#include "base/pixel.hpp"
#include "formats/text/field.hpp"

namespace mandelscope::formats {

// The colours of a Fractint `colors=` value. One that names a map, as @blues.map, is looked for beside the
// parameter file, and gives no colours if it is not there.
std::vector<Rgba8> fractint_colours(const Field& field, const std::filesystem::path& parameter_file);

}  // namespace mandelscope::formats
