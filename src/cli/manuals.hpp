#pragma once

#include <string>

#include "cli/grammar.hpp"

// The grammar, written out for people and for shells.
namespace mandelscope::cli {

std::string help_for(const Command& command);
std::string man_page();

std::string bash_completion();
std::string zsh_completion();
std::string fish_completion();

}  // namespace mandelscope::cli
