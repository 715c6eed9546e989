// DeepDrill's locations (.ini): lines of key = value, under [sections] or with dotted keys.
#include "formats/importer.hpp"
#include "formats/text/sections.hpp"
#include "formats/text/text.hpp"
#include "scene/view/transform.hpp"

namespace mandelscope::formats {
namespace {

// Fraktaler 3 has the same keys for the place, but no depth.
bool recognises_deep_drill(std::string_view text) {
  return has_line(text, {"location.depth="}) ||
         (has_line(text, {"[location]"}) && has_line(text, {"depth="}));
}

Document read_deep_drill(const Source& source) {
  Document document{.format = "DeepDrill location"};
  if (source.colours_only) return document;
  std::vector<Field> all = sectioned_fields(source.text);
  std::erase_if(all, [](const Field& field) { return contains(field.key, "#"); });
  bool has_look = false;
  for (Field& field : all) {
    field.value = std::string(trimmed(trimmed(field.value.substr(0, field.value.find('#'))), "\""));
    for (const std::string_view section : {"palette.", "colors.", "texture.", "lighting."})
      has_look = has_look || lower_case(field.key).starts_with(section);
  }
  const Fields fields(std::move(all));
  const scene::View view{
      {fields.get("location.real", "0").coordinate(), fields.get("location.imag", "0").coordinate()},
      fields.get("location.zoom", "1").zoom(),
      scene::kFlip};
  document.scene = scene::Scene{.view = view, .iterations = fields.require("location.depth").iterations()};
  if (has_look) document.notes.emplace_back("The colours, textures and lighting were left out.");
  return document;
}

}  // namespace

const Importer kDeepDrill{recognises_deep_drill, read_deep_drill};

}  // namespace mandelscope::formats
