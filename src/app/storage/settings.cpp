#include "app/storage/settings.hpp"

#include <fmt/format.h>

#include <climits>

#include "base/text.hpp"
#include "formats/text/encoding.hpp"
#include "formats/text/toml.hpp"
#include "scene/view/limits.hpp"

namespace mandelscope::app {
namespace {

// Every setting but the back end, which is kept by name.
template <typename AnySettings, typename Visitor>
void for_each_setting(AnySettings& settings, const Visitor& visit) {
  visit("device", settings.device);
  visit("samples", settings.samples);
  visit("show_details", settings.shows_details);
  visit("show_colours", settings.shows_colours);
  visit("show_places", settings.shows_places);
  visit("show_formulas", settings.shows_formulas);
  visit("show_tour", settings.shows_tour);
  visit("show_julia_preview", settings.shows_julia_preview);
  visit("show_orbit", settings.shows_orbit);
  visit("show_explanation", settings.shows_explanation);
  visit("show_axes", settings.shows_axes);
  visit("show_scale_bar", settings.shows_scale_bar);
  visit("show_map", settings.shows_map);
  visit("show_periods", settings.shows_periods);
  visit("unfold_details", settings.unfolds_details);
  visit("side_bar_width", settings.side_bar_ems);
  visit("keep_unskewed", settings.keeps_unskewed);
  visit("keep_look", settings.keeps_look);
  visit("morph_depth", settings.morph_depth);
  visit("interface_percent", settings.interface_percent);
  visit("window_size", settings.window_size);
  visit("recent_files", settings.recent_files);
  visit("folder", settings.folder);
  visit("followed_hints", settings.followed_hints);
  visit("dialog_fields", settings.dialog_fields);
}

render::BackendKind backend_in(const formats::Field& field) {
  for (const render::BackendKind kind : {render::BackendKind::Auto, render::BackendKind::Gl,
                                         render::BackendKind::Cpu, render::BackendKind::OpenCl}) {
    if (field.is(render::name_of(kind))) return kind;
  }
  field.refuse("there is no such back end");
}

std::string value_text(const std::string& value) {
  return formats::toml_string(value);
}

std::string value_text(const std::vector<std::string>& values) {
  std::string text;
  for (const std::string& value : values) text += (text.empty() ? "" : ", ") + formats::toml_string(value);
  return "[" + text + "]";
}

// As a list of "name=value".
std::string value_text(const std::map<std::string, std::string>& fields) {
  std::vector<std::string> pairs;
  pairs.reserve(fields.size());
  for (const auto& [name, value] : fields) pairs.push_back(fmt::format("{}={}", name, value));
  return value_text(pairs);
}

std::string value_text(const Size& size) {
  return fmt::format("[{}, {}]", size.width, size.height);
}

std::string value_text(const auto& value) {
  return fmt::format("{}", value);
}

void read(const formats::Field& field, bool& value) {
  value = field.flag();
}

void read(const formats::Field& field, int& value) {
  value = field.whole(0, scene::kMaxSamples);
}

void read(const formats::Field& field, double& value) {
  value = field.real();
}

void read(const formats::Field& field, Size& size) {
  size = {field.item(0).whole(0, scene::kMaxPictureSide), field.item(1).whole(0, scene::kMaxPictureSide)};
}

void read(const formats::Field& field, std::vector<std::string>& values) {
  for (const formats::Field& item : field.items) values.push_back(item.value);
}

void read(const formats::Field& field, std::map<std::string, std::string>& fields) {
  for (const formats::Field& item : field.items) {
    std::string_view value = item.value;
    const std::string name(take_part(value, "="));
    fields[name] = value;
  }
}

void read(const formats::Field& field, std::string& value) {
  value = field.value;
}

}  // namespace

void Settings::remember_file(const std::filesystem::path& path) {
  constexpr std::size_t kMostKept = 20;
  const std::string name = std::filesystem::absolute(path).lexically_normal().string();
  std::erase(recent_files, name);
  recent_files.insert(recent_files.begin(), name);
  if (recent_files.size() > kMostKept) recent_files.resize(kMostKept);
}

std::string settings_text(const Settings& settings) {
  std::string text = fmt::format("format = {}\nbackend = {}\n", Settings::kFormatVersion,
                                 formats::toml_string(render::name_of(settings.backend)));
  for_each_setting(settings, [&](const char* key, const auto& value) {
    text += fmt::format("{} = {}\n", key, value_text(value));
  });
  return text;
}

Settings parse_settings(std::string_view text) {
  const formats::Fields fields = formats::read_toml(formats::plain_text(text));
  const formats::Field& format = fields.require("format");
  if (format.whole(1, INT_MAX) > Settings::kFormatVersion)
    format.refuse("it is from a later version of Mandelscope");
  Settings settings;
  settings.backend = backend_in(fields.get("backend", "auto"));
  for_each_setting(settings, [&](const char* key, auto& value) {
    if (const formats::Field* field = fields.find(key)) read(*field, value);
  });
  settings.morph_depth = std::clamp(settings.morph_depth, 0.0, 1.0);
  settings.side_bar_ems =
      std::clamp(settings.side_bar_ems, Settings::kNarrowestSideBar, Settings::kWidestSideBar);
  settings.interface_percent = std::clamp(settings.interface_percent, 50, 400);
  return settings;
}

}  // namespace mandelscope::app
