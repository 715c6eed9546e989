#include "cli/tour_flags.hpp"

#include <fmt/format.h>

#include <optional>
#include <string>
#include <vector>

#include "cli/values.hpp"
#include "formats/numbers.hpp"
#include "formats/open.hpp"
#include "formats/tour_file.hpp"
#include "model/whole_set.hpp"
#include "output/video/video_job.hpp"

namespace mandelscope {
namespace {

// The flags for colours, iterations and precision are for every stop.
Scene adjusted(Scene scene, const ViewRequest& request) {
  const View view = scene.view;
  request.adjust(scene);
  scene.view = view;
  return scene;
}

// What the file does not say is as at the goal.
Scene open_stop(const std::string& name, ViewRequest& request, Size size) {
  const Document document = open_file(parse_path(name));
  if (document.tour) throw InputError(fmt::format("{} is a tour, and a stop cannot be one", name));
  if (!document.scene) throw InputError(fmt::format("{} holds no place", name));
  for (const std::string& note : document.notes)
    request.document.notes.push_back(fmt::format("{}: {}", name, note));
  Scene stop = stop_from(request.scene, document);
  if (document.shows_whole_set) stop.view = fitted_home(stop.fractal, stop.view, size);
  return adjusted(stop, request);
}

Tour tour_of_flags(const CommandLine& arguments, ViewRequest& request, Size size) {
  const Scene& goal = request.scene;
  const auto open = [&](const std::string& name) { return open_stop(name, request, size); };
  std::vector<Scene> later = arguments.get_all("--via", open);
  if (!later.empty() && !request.names_place)
    throw InputError("--via needs a goal; name its FILE before --via, which takes all that follow");
  later.push_back(goal);

  const std::optional<Decimal> zoom = arguments.get("--from-zoom", parse_zoom);
  Scene start = zoom ? later.front() : whole_set_for(later.front(), size);
  arguments.read("--from", start, open);
  if (zoom) start.view.zoom = *zoom;

  Tour tour =
      dive(start, later.front(), kDefaultDiveSeconds, arguments.get("--spin", parse_double).value_or(0));
  if (later.size() == 1) return tour;
  for (std::size_t index = 1; index < later.size(); ++index) tour.stops.emplace_back().scene = later[index];
  for (TourStop& stop : tour.stops) stop.hold.reset();
  tour.seconds.reset();
  return tour;
}

}  // namespace

Tour tour_of_file(const CommandLine& arguments, const ViewRequest& request) {
  for (const char* flag : {"--from",   "--via",       "--from-zoom", "--spin",  "--re",  "--im", "--zoom",
                           "--rotate", "--transform", "--formula",   "--julia", "--p1",  "--p2", "--p3",
                           "--p4",     "--p5",        "--fn1",       "--fn2",   "--fn3", "--fn4"}) {
    if (arguments.has(flag))
      throw InputError(fmt::format("{} cannot go with a tour file, whose stops say where it goes", flag));
  }
  Tour tour = fitted_tour(request.document, request.size.value_or(kDefaultPictureSize));
  for (TourStop& stop : tour.stops) stop.scene = adjusted(stop.scene, request);
  return tour;
}

Tour read_tour(const CommandLine& arguments, ViewRequest& request, Size size) {
  Tour tour =
      request.document.tour ? tour_of_file(arguments, request) : tour_of_flags(arguments, request, size);
  arguments.read("--seconds", tour.seconds, real_number(0.001, kMaxFrames));
  tour.colours_travel |= arguments.has("--colour-travel");
  return tour;
}

}  // namespace mandelscope
