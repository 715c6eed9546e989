// Ultra Fractal's gradients (.ugr).
#include "formats/colours.hpp"
#include "formats/entries.hpp"
#include "formats/importer.hpp"

namespace mandelscope {
namespace {

constexpr int kRingSteps = 400;

double position_of_index(const Field& index) {
  const int step = index.whole(-1'000'000, 1'000'000) % kRingSteps;
  return (step < 0 ? step + kRingSteps : step) / double{kRingSteps};
}

Rgba8 colour_of(const Field& field) {
  const int packed = field.whole(0, 0xffffff);
  return {static_cast<std::uint8_t>(packed), static_cast<std::uint8_t>(packed >> 8),
          static_cast<std::uint8_t>(packed >> 16)};
}

Document read_entry(const Entry& entry, bool colours_only) {
  Document document{.format = "Ultra Fractal gradient"};
  Palette palette;
  std::string section = "gradient:";
  double position = 0;
  bool translucent = false;
  for (const Field& field : fields_of(entry)) {
    if (field.key.ends_with(':')) {
      if (field.key == "fractal:" && !colours_only) field.refuse_formula("in Ultra Fractal's own language");
      if (field.key == "gradient:" && !palette.stops.empty()) break;  // of a further layer
      section = field.key;
    }
    if (field.key == "opacity" && section == "opacity:" && !field.is("255")) translucent = true;
    if (section != "gradient:") continue;  // the other sections use the same keys
    if (field.key == "title") palette.name = field.value;
    if (field.key == "index") position = position_of_index(field);
    if (field.key == "color") palette.stops.push_back({position, colour_of(field)});
  }
  if (palette.stops.empty()) refuse_line(entry.line, "the gradient has no colours");
  if (translucent) document.notes.emplace_back("The opacity was left out.");
  sort_by_position(palette.stops);
  document.palette = palette;
  return document;
}

bool recognises(std::string_view text) {
  return contains(text, "{") && (has_line(text, {"gradient:"}) || contains(text, " gradient: "));
}

Document read(const Source& source) {
  return open_entry(entries_of(source.text), source.entry,
                    [&](const Entry& entry) { return read_entry(entry, source.colours_only); });
}

}  // namespace

const Importer kUltraFractal{recognises, read};

}  // namespace mandelscope
