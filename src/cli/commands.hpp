#pragma once

#include "cli/arguments.hpp"
#include "cli/console.hpp"

// One function for each command of the grammar. Each checks all of its input before it opens a device.
namespace mandelscope::cli {

void window_command(const CommandLine& arguments, Console& console);
void render_command(const CommandLine& arguments, Console& console);
void video_command(const CommandLine& arguments, Console& console);
void merge_command(const CommandLine& arguments, Console& console);
void info_command(const CommandLine& arguments, Console& console);
void find_command(const CommandLine& arguments, Console& console);
void devices_command(const CommandLine& arguments, Console& console);
void bench_command(const CommandLine& arguments, Console& console);
void manual_command(const CommandLine& arguments, Console& console);

}  // namespace mandelscope::cli
