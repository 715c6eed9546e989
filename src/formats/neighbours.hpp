#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/pixel.hpp"

// Files that lie beside the one being opened, as its maps and formulas do.
namespace mandelscope::formats {

// The files beside that one whose names end so, in any case, in order of name. Pasted text, which has no
// path, has none.
std::vector<std::filesystem::path> neighbours_of(const std::filesystem::path& file, std::string_view ending);

// Whether a file from DOS or Windows means that neighbour by this name, which may lack the extension.
bool is_meant_by(const std::filesystem::path& neighbour, std::string_view name);

// None if it cannot be read.
std::optional<std::string> text_of_neighbour(const std::filesystem::path& neighbour);

// The colours of the .map file of that name. There are none if it is not there or is damaged, since the place
// is still worth opening.
std::vector<Rgba8> map_beside(const std::filesystem::path& file, std::string_view name);
std::string missing_map_note(std::string_view name);

}  // namespace mandelscope::formats
