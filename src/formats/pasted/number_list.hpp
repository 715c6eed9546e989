#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mandelscope::formats {

// The numbers of a text like "-0.75, 0.1", "(-0,75; 0,1)" or "-0.75 + 0.1i @ 1e5", each still as it was
// spelled. Throws InputError where its commas could be read in two ways.
std::vector<std::string> split_numbers(std::string_view text);

}  // namespace mandelscope::formats
