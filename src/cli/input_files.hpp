#pragma once

#include <filesystem>
#include <vector>

#include "cli/arguments.hpp"
#include "formats/document.hpp"

namespace mandelscope::cli {

// The files that a command reads beside its FILE: those of its flags, and those that its tour names.
std::vector<std::filesystem::path> further_inputs(const CommandLine& arguments,
                                                  const formats::Document& document);

}  // namespace mandelscope::cli
