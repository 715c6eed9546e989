#include "formats/own/tour_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <complex>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "colour/palettes/palettes.hpp"
#include "colour/palettes/presets.hpp"
#include "formats/formulas.hpp"
#include "formats/fractint/formula_file.hpp"
#include "formats/images/embedded_text.hpp"
#include "formats/importer.hpp"
#include "formats/open.hpp"
#include "formats/own/tour_pictures.hpp"
#include "formats/text/encoding.hpp"
#include "formats/text/numbers.hpp"
#include "formats/text/text.hpp"
#include "formats/text/toml.hpp"
#include "formula/catalogue/classics.hpp"
#include "platform/atomic_file.hpp"
#include "platform/read_file.hpp"
#include "scene/view/limits.hpp"
#include "scene/view/navigation.hpp"

namespace mandelscope::formats {
namespace {

constexpr auto kTourKeys =
    std::to_array<std::string_view>({"program", "tour_version", "seconds", "colour_travel", "pictures"});
constexpr auto kStopKeys = std::to_array<std::string_view>(
    {"name",  "caption", "travel", "hold", "spin", "file",   "entry",      "scene", "formula",
     "julia", "home",    "re",     "im",   "zoom", "rotate", "iterations", "look",  "palette",
     "p1",    "p2",      "p3",     "p4",   "p5",   "warp",   "mirrors",    "tilt",  "pictures"});

bool is_tour_text(std::string_view text) {
  return has_line(text, {"tour_version=", "[[stop]]"});
}

// A misspelt key could cost hours of rendering, so it is an error.
void check_key(const Field& field, std::span<const std::string_view> keys, std::string_view owner) {
  if (std::ranges::none_of(keys, [&](std::string_view key) { return same_word(key, field.key); }))
    field.refuse(fmt::format("{} has no such key; it has {}", owner, fmt::join(keys, ", ")));
  const bool takes_list =
      same_word(field.key, "julia") || same_word(field.key, "pictures") || is_digit(field.key.back());
  if (!field.items.empty() && !takes_list) field.refuse("takes one value, not a list");
}

std::optional<double> time_in(const Field* field) {
  if (field == nullptr || field->is("auto")) return std::nullopt;
  const double seconds = field->real();
  field->located([&] { scene::check_duration(seconds); });
  return seconds;
}

std::string caption_in(const Field& field) {
  std::string caption(trimmed(field.value));

  field.located([&] { scene::check_caption(caption); });
  return caption;
}

bool has_captions(const scene::Tour& tour) {
  return std::ranges::any_of(tour.stops, [](const scene::TourStop& stop) { return !stop.caption.empty(); });
}

DecimalComplex point_in(const Field& field) {
  if (field.items.size() > 2) field.refuse("takes two numbers");
  if (!field.items.empty()) return {field.item(0).coordinate(), field.item(1).coordinate()};
  return field.located([&] {
    DecimalComplex point = parse_point(field.value);
    scene::check_coordinate(point.re);
    scene::check_coordinate(point.im);
    return point;
  });
}

// Opens a stop's scene, or gives nothing if that brings an error or a note.
std::optional<Document> open_if_flawless(std::string_view text, std::string_view entry) {
  try {
    Document document = open_text(text, entry);
    return document.notes.empty() ? std::optional(std::move(document)) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

class TourReader {
 public:
  explicit TourReader(const Source& source) : path_(source.path), text_(source.text), bytes_(source.bytes) {}

  Document read() && {
    const Fields fields = read_toml(text_);
    if (const Field* version = fields.find("tour_version");
        version != nullptr && version->whole(1, 1'000'000) > kTourFormatVersion) {
      version->refuse(fmt::format("version {} is from a newer Mandelscope; this one reads up to version {}",
                                  version->value, kTourFormatVersion));
    }
    if (const Field* pictures = fields.find("pictures")) pictures_.read(*pictures);
    scene::Tour tour;
    for (std::vector<Field>& stop : stops_in(fields)) {
      tour.stops.push_back(
          read_stop(Fields(std::move(stop)), tour.stops.empty() ? scene::Scene() : tour.stops.back().scene));
      if (is_at_whole_set_) document_.whole_set_stops.push_back(tour.stops.size() - 1);
    }
    if (has_captions(tour)) restore_captions(tour);
    const Field* seconds = fields.find("seconds");
    tour.seconds = time_in(seconds);
    if (seconds != nullptr) seconds->located([&] { scene::check_tour(tour); });
    tour.colours_travel = fields.get("colour_travel", "false").flag();
    if (tour.stops.front().travel || tour.stops.front().spin_degrees != 0)
      document_.notes.emplace_back("The first stop's travel and spin have no effect: there is no way to it.");
    document_.format = "Mandelscope tour";
    document_.tour = std::move(tour);
    return std::move(document_);
  }

 private:
  // The fields of each stop, with "stop.N." taken off their keys.
  static std::vector<std::vector<Field>> stops_in(const Fields& fields) {
    std::vector<std::vector<Field>> stops;
    std::string prefix;
    for (Field field : fields.all()) {
      if (same_word(field.key, fmt::format("stop.{}", stops.size()))) {
        if (stops.size() == scene::kMaxStops)
          refuse_line(field.line, fmt::format("a tour is past the limit of {} stops", scene::kMaxStops));
        prefix = field.key + ".";
        stops.emplace_back();
      } else if (!stops.empty() && field.key.starts_with(prefix)) {
        field.key.erase(0, prefix.size());
        check_key(field, kStopKeys, "a stop");
        stops.back().push_back(std::move(field));
      } else if (lower_case(field.key).starts_with("stop")) {
        refuse_line(field.line, "each stop starts with the line [[stop]]");
      } else {
        check_key(field, kTourKeys, "a tour");
      }
    }
    if (stops.empty()) throw InputError("the tour has no [[stop]]");
    return stops;
  }

  // The text has plain dashes, commas and spaces in place of other ones, and no joiners. Captions need them
  // as they were typed. They stay plain in a file that only makes sense that way, such as one in curly
  // quotes.
  void restore_captions(scene::Tour& tour) const {
    try {
      const Fields typed = read_toml(utf8_text(bytes_));
      for (std::size_t index = 0; index < tour.stops.size(); ++index) {
        const Field* field = typed.find(fmt::format("stop.{}.caption", index));
        std::string& caption = tour.stops[index].caption;
        const auto is_quoted = [](std::string_view text) {
          return text.starts_with("“") || text.starts_with('"');
        };
        if (field != nullptr && is_quoted(trimmed(field->value)) == is_quoted(caption))
          caption = caption_in(*field);
      }
    } catch (const InputError&) {
      return;
    }
  }

  // A stop inherits from the one before whatever it does not state.
  scene::TourStop read_stop(const Fields& fields, const scene::Scene& before) {
    scene::TourStop stop;
    stop.scene = before;
    if (const std::optional<Document> source = open_source(fields)) {
      stop.scene = stop_from(before, *source);
      if (source->scene) is_at_whole_set_ = source->shows_whole_set;
    }
    for (const char* key : {"file", "look", "palette"}) {
      if (const Field* name = fields.find(key))
        document_.named_files.push_back(path_.parent_path() / name->value);
    }
    read_place(fields, stop.scene);
    read_parameters(fields, stop.scene.fractal);
    read_colours(fields, stop.scene.look);
    if (const Field* numbers = fields.find("pictures")) pictures_.put_into(stop.scene.look, *numbers);
    pictures_.share(stop.scene.look);
    stop.name = fields.get("name", "").value;
    stop.caption = caption_in(fields.get("caption", ""));
    stop.travel = time_in(fields.find("travel"));
    stop.hold = time_in(fields.find("hold"));
    const Field spin = fields.get("spin", "0");
    stop.spin_degrees = spin.real();
    spin.located([&] { scene::check_spin(stop.spin_degrees); });
    return stop;
  }

  std::optional<Document> open_source(const Fields& fields) {
    const Field* file = fields.find("file");
    const Field* scene = fields.find("scene");
    const Field entry = fields.get("entry", "");
    if (file != nullptr && scene != nullptr) scene->refuse("a stop has a file or a scene, not both");
    if (file == nullptr && scene == nullptr) {
      if (!entry.value.empty()) entry.refuse("needs a file");
      return std::nullopt;
    }
    Document document = file != nullptr
                            ? file->located([&] { return open_file(named_file(*file), entry.value); })
                            : open_scene(*scene, entry.value);
    std::ranges::for_each(document.notes, note_taker_for(file != nullptr ? *file : *scene));
    return document;
  }

  NoteTaker note_taker_for(const Field& field) {
    return [this, line = field.line](const std::string& note) {
      document_.notes.push_back(fmt::format("Line {}: {}", line, note));
    };
  }

  static Document open_scene(const Field& field, std::string_view entry) {
    const std::string& text = field.value;
    const int first_line = field.line + (contains(text, "\n") ? 1 : 0);  // TOML drops the break after '''
    if (is_tour_text(plain_text(text))) field.refuse("a stop cannot be a tour");
    // Blank lines in front give errors and notes the tour's own line numbers. That is slow in a long tour, so
    // only a scene with something to report gets them.
    const auto open_in_place = [&] {
      return open_text(std::string(first_line - 1, '\n').append(text), entry);
    };
    try {
      const std::optional<Document> document = open_if_flawless(text, entry);
      return document ? *document : open_in_place();
    } catch (const InputError& error) {
      if (std::string_view(error.what()).starts_with("line ")) throw;
      field.refuse(error.what());
    }
  }

  std::filesystem::path named_file(const Field& field) const {
    constexpr std::size_t kSignatureBytes = 8;
    if (path_.empty()) throw InputError("only a tour that is itself a file can name files");
    std::filesystem::path path = path_.parent_path() / field.value;
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored))
      throw InputError(fmt::format("there is no file {}", path.string()));
    if (!is_picture(read_file_start(path, kSignatureBytes)) &&
        is_tour_text(plain_text(read_file(path, kMaxTextBytes)))) {
      throw InputError(fmt::format("{} is a tour, and a stop cannot be one", path.string()));
    }
    return path;
  }

  void read_place(const Fields& fields, scene::Scene& scene) {
    const catalogue::Fractal before = scene.fractal;
    if (const Field* formula = fields.find("formula")) {
      scene.fractal = {
          .formula = formula->located([&] { return catalogue::formula_from(plain_text(formula->value)); })};
      std::ranges::for_each(document_of(scene.fractal).notes, note_taker_for(*formula));
    }
    if (const Field* julia = fields.find("julia"))
      scene.fractal.julia = julia->is("none") ? std::nullopt : std::optional(point_in(*julia));
    const bool is_another_kind = scene.fractal.formula != before.formula ||
                                 scene.fractal.julia.has_value() != before.julia.has_value();
    const bool has_source = fields.find("file") != nullptr || fields.find("scene") != nullptr;
    if (fields.get("home", is_another_kind && !has_source ? "true" : "false").flag()) {
      scene.view = scene::seen_as(catalogue::home_view(scene.fractal), scene.view);
      is_at_whole_set_ = true;
    }
    for (const char* key : {"re", "im", "zoom"}) is_at_whole_set_ &= fields.find(key) == nullptr;
    if (const Field* re = fields.find("re")) scene.view.centre.re = re->coordinate();
    if (const Field* im = fields.find("im")) scene.view.centre.im = im->coordinate();
    if (const Field* zoom = fields.find("zoom")) scene.view.zoom = zoom->zoom();
    if (const Field* degrees = fields.find("rotate"))
      scene.view = scene::with_rotation(scene.view, degrees->real());
    read_lens(fields, scene.view);
    if (const Field* limit = fields.find("iterations"))
      scene.iterations = limit->is("auto") ? std::nullopt : std::optional(limit->iterations());
  }

  static void read_lens(const Fields& fields, scene::View& view) {
    if (const Field* form = fields.find("warp"))
      view.warp.form = static_cast<scene::Form>(index_of_name(*form, scene::kFormNames));
    if (const Field* mirrors = fields.find("mirrors"))
      view.warp.mirrors = mirrors->whole(0, scene::kMaxMirrors);
    if (const Field* tilt = fields.find("tilt")) view.tilt = tilt->real();
  }

  static void read_parameters(const Fields& fields, catalogue::Fractal& fractal) {
    for (int index = 0; index < syntax::kParameters; ++index) {
      const Field* field = fields.find(fmt::format("p{}", index + 1));
      if (field == nullptr) continue;
      if (fractal.formula.typed() == nullptr || !fractal.formula.typed()->uses_parameter(index))
        field->refuse("the stop's formula has no such parameter");
      if (field->items.size() > 2) field->refuse("takes one or two numbers");
      catalogue::TypedFormula typed = *fractal.formula.typed();
      set_parameter(typed, index,
                    field->items.empty() ? parameter_of(*field, {.value = "0"})
                                         : parameter_of(field->item(0), field->item(1)));
      fractal.formula = std::move(typed);
    }
  }

  bool names_file(const Field& field) const {
    std::error_code ignored;
    return field.value.find_first_of("./") != std::string::npos ||
           (!path_.empty() && std::filesystem::is_regular_file(path_.parent_path() / field.value, ignored));
  }

  // `look` and `palette` each name a built-in one, or else a file.
  void read_colours(const Fields& fields, scene::Look& look) {
    if (const Field* field = fields.find("look")) {
      look = field->located([&] {
        if (std::optional<scene::Look> preset = colour::find_preset(field->value)) return std::move(*preset);
        if (names_file(*field)) return open_look(named_file(*field), {}, note_taker_for(*field));
        std::vector<std::string_view> names;
        for (const colour::Preset& preset : colour::presets()) names.push_back(preset.name);
        throw InputError(fmt::format("{} is not one of {}", excerpt(field->value), fmt::join(names, ", ")));
      });
    }
    if (const Field* field = fields.find("palette")) {
      look.base().palette = field->located([&] {
        if (std::optional<scene::Palette> built_in = colour::find_palette(field->value))
          return std::move(*built_in);
        if (names_file(*field)) return open_palette(named_file(*field), {}, note_taker_for(*field));
        colour::stops_of({field->value});  // refuses a name that has no colours
        return scene::Palette();
      });
    }
  }

  std::filesystem::path path_;
  std::string_view text_;
  std::string_view bytes_;
  Document document_;
  TourPictures pictures_;
  bool is_at_whole_set_ = true;  // of the stop that was read last
};

// An entry is a stop alone, by its name or its number.
Document read_tour_or_stop(const Source& source) {
  Document document = TourReader(source).read();
  const std::vector<scene::TourStop> stops = document.tour.value_or(scene::Tour()).stops;
  std::size_t index = 0;
  if (!source.entry.empty()) {
    while (index < stops.size() && !same_word(source.entry, stops[index].name) &&
           source.entry != std::to_string(index + 1))
      ++index;
    if (index == stops.size()) {
      throw InputError(
          fmt::format("there is no stop {}; give a name, or 1 to {}", excerpt(source.entry), stops.size()));
    }
    document.entry = source.entry;
    document.tour.reset();
  }
  document.scene = stops[index].scene;
  document.shows_whole_set = std::ranges::count(document.whole_set_stops, index) > 0;
  document.palette = stops[index].scene.look.base().palette;
  return document;
}

}  // namespace

const Importer kTourFile{is_tour_text, read_tour_or_stop};

scene::Scene stop_from(const scene::Scene& other, const Document& document) {
  scene::Scene scene = applied_to(other, document);
  if (document.is_coordinates && scene.fractal == catalogue::Fractal()) {
    scene.fractal = other.fractal;
    scene.precision = other.precision;
    if (!scene.iterations) scene.iterations = other.iterations;
    if (scene.view.transform == glm::dmat2(1.0)) scene.view.transform = other.view.transform;
  }
  return scene;
}

std::string tour_text(const scene::Tour& tour) {
  const auto time_text = [](std::optional<double> seconds) {
    return seconds ? toml_float(*seconds) : "\"auto\"";
  };
  TourPictures pictures;
  std::string stops;
  for (const scene::TourStop& stop : tour.stops) {
    scene::Scene scene = stop.scene;
    const std::string numbers = pictures.take_from(scene.look);
    stops += fmt::format("\n[[stop]]\nname = {}\n{}travel = {}\nhold = {}\nspin = {}\n{}scene = '''\n{}'''\n",
                         toml_string(stop.name),
                         stop.caption.empty() ? "" : fmt::format("caption = {}\n", toml_string(stop.caption)),
                         time_text(stop.travel), time_text(stop.hold), toml_float(stop.spin_degrees), numbers,
                         scene_text(scene));
  }
  return fmt::format("program = \"mandelscope\"\ntour_version = {}\nseconds = {}\ncolour_travel = {}\n{}{}",
                     kTourFormatVersion, time_text(tour.seconds), tour.colours_travel, pictures.text(),
                     stops);
}

scene::Tour parse_tour(std::string_view text) {
  const std::string plain = plain_text(text);
  return TourReader({.text = plain, .bytes = text}).read().tour.value_or(scene::Tour());
}

void save_tour(const std::filesystem::path& path, const scene::Tour& tour) {
  scene::check_tour(tour);
  const std::string text = tour_text(tour);
  if (text.size() > kMaxTextBytes)
    throw InputError(fmt::format("the tour's text is past the limit of {} MiB", kMaxTextBytes >> 20));
  write_file(path, text);
}

}  // namespace mandelscope::formats
