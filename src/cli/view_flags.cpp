#include "cli/view_flags.hpp"

#include <algorithm>
#include <iterator>
#include <limits>

#include "cli/formula_flags.hpp"
#include "cli/values.hpp"
#include "colour/palettes.hpp"
#include "colour/presets.hpp"
#include "formats/encoding.hpp"
#include "formats/numbers.hpp"
#include "formats/open.hpp"
#include "model/limits.hpp"
#include "model/navigation.hpp"
#include "model/sample_count.hpp"
#include "model/whole_set.hpp"
#include "output/picture/picture.hpp"
#include "platform/folders.hpp"
#include "platform/machine.hpp"

namespace mandelscope {
namespace {

constexpr int kMaxThreads = 4096;

using Changes = std::vector<std::function<void(Scene&)>>;

std::string entry_of(const CommandLine& arguments) {
  return arguments.get("--entry", [](const std::string& name) { return name; }).value_or("");
}

std::optional<std::uint64_t> parse_iterations(std::string_view text) {
  if (lower_case(text) == "auto") return std::nullopt;
  const std::uint64_t limit = parse_count(text);
  check_iterations(limit);
  return limit;
}

DecimalComplex parse_julia(std::string_view text) {
  DecimalComplex constant = parse_point(text);
  check_coordinate(constant.re);
  check_coordinate(constant.im);
  return constant;
}

bool is_bare_name(const std::filesystem::path& path) {
  std::error_code missing;
  return !path.has_extension() && !path.has_parent_path() && !exists(path, missing);
}

Palette parse_palette(const std::string& text, const std::string& entry, const NoteTaker& take_note) {
  if (std::optional<Palette> built_in = find_palette(text)) return *built_in;
  const std::filesystem::path path = parse_path(text);
  return is_bare_name(path) ? Palette{text, stops_of({text})} : open_palette(path, entry, take_note);
}

Look parse_look(const std::string& text, const std::string& entry, const NoteTaker& take_note) {
  const std::filesystem::path path = parse_path(text);
  return find_preset(text) || is_bare_name(path) ? preset_named(text) : open_look(path, entry, take_note);
}

std::pair<ContrastMode, ContrastRange> parse_contrast(std::string_view text) {
  if (lower_case(text) == "auto") return {ContrastMode::Automatic, {}};
  if (lower_case(text) == "off") return {ContrastMode::Off, {}};
  const auto [low, high] = split_in_two(text, ",", "auto, off or 100,5000");
  const auto value = real_number(-100, kMaxIterations);
  const ContrastRange range{value(low), value(high)};
  if (range.low >= range.high) throw InputError("the first value must be below the second");
  return {ContrastMode::Locked, range};
}

Changes read_changes(const CommandLine& arguments, const NoteTaker& take_note) {
  Changes changes;
  const auto add = [&](std::string_view flag, const auto& parse, auto apply) {
    if (const auto value = arguments.get(flag, parse)) {
      changes.emplace_back([value, apply](Scene& scene) { apply(scene, *value); });
    }
  };
  const auto add_to_base = [&](std::string_view flag, const auto& parse, auto member) {
    add(flag, parse, [member](Scene& scene, const auto& value) { scene.look.base().*member = value; });
  };
  const auto add_to_lighting = [&](std::string_view flag, const auto& parse, auto member) {
    add(flag, parse, [member](Scene& scene, const auto& value) { scene.look.lighting.*member = value; });
  };
  const std::string entry = arguments.operands.empty() ? entry_of(arguments) : "";
  add(
      "--look",
      [&](const std::string& text) {
        return parse_look(text, arguments.has("--palette") ? "" : entry, take_note);
      },
      [](Scene& scene, const Look& look) { scene.look = look; });
  add("--transform", parse_transform,
      [](Scene& scene, const glm::dmat2& matrix) { scene.view.transform = matrix; });
  add("--rotate", parse_double,
      [](Scene& scene, double degrees) { scene.view = with_rotation(scene.view, degrees); });
  add("--iterations", parse_iterations, [](Scene& scene, auto limit) { scene.iterations = limit; });
  add("--precision", one_of<Precision>({"auto", "float", "double"}),
      [](Scene& scene, Precision precision) { scene.precision = precision; });
  add("--contrast", parse_contrast, [](Scene& scene, const auto& contrast) {
    std::tie(scene.look.contrast, scene.look.range) = contrast;
    scene.contrast_record.reset();
  });
  add_to_base(
      "--palette", [&](const std::string& text) { return parse_palette(text, entry, take_note); },
      &Layer::palette);
  add_to_base("--mapping",
              one_of<Mapping>({"linear", "sqrt", "log", "histogram", "cube-root", "fourth-root", "log-log",
                               "arctangent"}),
              &Layer::mapping);
  add_to_base("--cycles", real_number(0.001, 10'000), &Layer::cycles);
  add_to_lighting("--distance-shading", real_number(0, 1), &Lighting::distance_shading);
  add_to_lighting("--slope-lighting", real_number(0, 1), &Lighting::slope_lighting);
  return changes;
}

void read_place(const CommandLine& arguments, ViewRequest& request) {
  Scene& scene = request.scene;
  arguments.read("--julia", scene.fractal.julia, parse_julia);
  const Document formula = read_formula_flags(arguments, scene.fractal);
  std::ranges::copy(formula.notes, std::back_inserter(request.document.notes));
  const bool names_fractal = arguments.has("--julia") || arguments.has("--formula");
  const bool names_view = arguments.has("--re") || arguments.has("--im") || arguments.has("--zoom");
  if (names_fractal && !request.document.scene) {
    scene.view = home_view(scene.fractal);
    scene.look = applied_to(scene, formula).look;
    // A home view may be mirrored, but with coordinates the imaginary axis points up.
    if (names_view) scene.view.transform = glm::dmat2(1.0);
  }
  arguments.read("--re", scene.view.centre.re, parse_coordinate);
  arguments.read("--im", scene.view.centre.im, parse_coordinate);
  arguments.read("--zoom", scene.view.zoom, parse_zoom);
  request.names_place = request.document.scene || names_view || names_fractal;
  request.shows_whole_set =
      !names_view && (!request.document.scene || (request.document.shows_whole_set && !names_fractal));
}

int parse_samples(std::string_view text) {
  return text == "auto" ? kAutomaticSamples : whole_number(1, kMaxSamples)(text);
}

}  // namespace

Document open_operand(const CommandLine& arguments) {
  return open_file(arguments.operands.front(), entry_of(arguments));
}

ViewRequest read_view_request(const CommandLine& arguments) {
  ViewRequest request;
  request.size = arguments.get("--size", parse_size);
  request.samples = arguments.get("--samples", parse_samples);
  request.engine = read_engine_options(arguments);
  if (!arguments.operands.empty()) {
    request.document = open_operand(arguments);
  } else if (arguments.has("--entry") && !arguments.has("--palette") && !arguments.has("--look")) {
    throw InputError("--entry needs a FILE");
  }
  Changes changes =
      read_changes(arguments, [&](std::string note) { request.document.notes.push_back(std::move(note)); });
  if (request.document.scene) {
    request.scene = *request.document.scene;
  } else if (request.document.palette) {
    changes.insert(changes.begin(),
                   [document = request.document](Scene& scene) { scene = applied_to(scene, document); });
  }
  request.adjust = [changes = std::move(changes)](Scene& scene) {
    for (const auto& change : changes) change(scene);
  };
  read_place(arguments, request);
  request.adjust(request.scene);
  check_limits(request.scene);
  if (request.shows_whole_set) {
    request.scene.view =
        fitted_home(request.scene.fractal, request.scene.view, request.size.value_or(kDefaultPictureSize));
  }
  return request;
}

EngineOptions read_engine_options(const CommandLine& arguments) {
  EngineOptions options{.doubles = !arguments.has("--no-doubles"),
                        .shortcuts = !arguments.has("--no-shortcuts"),
                        .helper = own_program(),
                        .orbit_folder = cache_folder() / "orbits"};
  arguments.read("--backend", options.backend, one_of<BackendKind>({"auto", "gl", "cpu", "opencl"}));
  arguments.read("--device", options.device, whole_number(0, std::numeric_limits<int>::max()));
  arguments.read("--threads", options.threads, whole_number(1, kMaxThreads));
  return options;
}

}  // namespace mandelscope
