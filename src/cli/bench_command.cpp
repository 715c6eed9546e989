#include "bench/bench.hpp"
#include "cli/commands.hpp"
#include "cli/values.hpp"
#include "cli/view_flags.hpp"

namespace mandelscope::cli {
namespace {

std::vector<std::string> parse_list(const std::string& text) {
  const std::vector<std::string_view> names = split(text, ",");
  return {names.begin(), names.end()};
}

}  // namespace

void bench_command(const CommandLine& arguments, Console& console) {
  bench::BenchOptions options{.scene_files = {arguments.operands.begin(), arguments.operands.end()},
                              .engine = read_engine_options(arguments),
                              .size = arguments.get("--size", parse_size),
                              .fraktaler = arguments.get("--fraktaler", parse_path),
                              .json = arguments.has("--json"),
                              .in_window = arguments.has("--window")};
  arguments.read("--suite", options.suites, parse_list);
  arguments.read("--runs", options.runs, whole_number(1, 1000));
  options.engine.orbit_folder.clear();  // each run builds its own
  // The tables appear as they are measured, and a progress bar would cut into them.
  bench::run_bench(options, {console.progress().stop});
}

}  // namespace mandelscope::cli
