#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Files that lie beside the one being opened, as its maps and formulas do.
namespace mandelscope::formats {

// Those whose names end so, in any case, in order of name. Pasted text, which has no path, has none.
std::vector<std::filesystem::path> neighbours_of(const std::filesystem::path& file, std::string_view ending);

// Whether a file from DOS or Windows means that neighbour by this name, which may lack the extension.
bool is_meant_by(const std::filesystem::path& neighbour, std::string_view name);

// None if it cannot be read.
std::optional<std::string> text_of_neighbour(const std::filesystem::path& neighbour);

}  // namespace mandelscope::formats
