#pragma once

#include <string_view>

#include "formats/text/field.hpp"

// What several parts of the importer ask of an entry's commands.
namespace mandelscope::formats {

inline constexpr int kFractintColours = 256;
// Fractint's files do not say how large their pictures were. This is the height of most.
inline constexpr double kFractintRows = 480;
inline constexpr double kFractintAspect = 4.0 / 3;

// Whether the command is there, and does not turn its feature off.
bool is_set(const Fields& commands, std::string_view key);

// The version that wrote the entry, such as 2004 for 20.04. Iterated Dynamics counts as that one.
int fractint_version(const Fields& commands);

}  // namespace mandelscope::formats
