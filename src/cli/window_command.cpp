#include "cli/commands.hpp"
#include "cli/tour_flags.hpp"
#include "cli/values.hpp"
#include "cli/view_flags.hpp"
#include "ui/shell/window.hpp"

namespace mandelscope::cli {

void window_command(const CommandLine& arguments, Console& console) {
  const ViewRequest request = read_view_request(arguments);
  ui::run_window(
      {.scene = request.names_place ? std::optional(request.scene) : std::nullopt,
       .tour = request.document.tour ? std::optional(tour_of_file(arguments, request)) : std::nullopt,
       .opened = arguments.operands.empty()
                     ? std::nullopt
                     : std::optional(
                           std::pair(std::filesystem::path(arguments.operands.front()), request.document)),
       .adjust = request.adjust,
       .shows_whole_set = request.shows_whole_set,
       .notes = request.document.notes,
       .engine = request.engine,
       .size = request.size,
       .samples = request.samples,
       .print = request.document.picture,
       .screenshot_folder = arguments.get("--screenshot-dir", parse_path),
       .stop = console.progress().stop});
  console.progress().throw_if_cancelled();
}

}  // namespace mandelscope::cli
