#include "formats/open.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>

#include "base/error.hpp"
#include "formats/images/embedded_text.hpp"
#include "formats/images/photograph.hpp"
#include "formats/importer.hpp"
#include "formats/others/unread_formats.hpp"
#include "formats/text/encoding.hpp"
#include "formats/text/text.hpp"
#include "platform/read_file.hpp"

namespace mandelscope::formats {
namespace {

// The first that recognises a text reads it, so those with the surest signs come first.
constexpr std::array kFileImporters = {
    &kTourFile, &kSceneFile,       &kGnofract,    &kGimpGradient, &kGimpPalette, &kDeepDrill, &kFraktaler3,
    &kXaos,     &kKallesFraktaler, &kRustFractal, &kUltraFractal, &kFormulaFile, &kFractint,  &kColourMap};

Document read_with(const Importer& importer, const Source& source) {
  Document document = importer.read(source);
  if (!source.entry.empty() && document.entry.empty()) {
    throw InputError(fmt::format("there is no entry {}: this format has no entries", excerpt(source.entry)));
  }
  if (document.palette && document.palette->name.empty() && !document.palette->stops.empty() &&
      &importer != &kSceneFile && &importer != &kTourFile && &importer != &kFormulaFile) {
    document.palette->name =
        document.entry.empty() ? plain_text(source.path.stem().string()) : document.entry;
  }
  if (document.palette && document.palette->stops.size() > kMaxValues)
    throw InputError(fmt::format("the palette has more colours than the limit of {}", kMaxValues));
  if (document.scene) {
    if (document.palette) document.scene->look.base().palette.name = document.palette->name;
    scene::check_limits(*document.scene);
    document.scene->view.transform += 0.0;  // drops the sign of a zero
  }
  return document;
}

// A picture's other texts, such as its date, would pass for coordinates or colours.
const Importer* importer_for_embedded(std::string_view text) {
  for (const Importer* importer : {&kSceneFile, &kFraktaler3, &kXaos, &kKallesFraktaler}) {
    if (importer->recognises(text)) return importer;
  }
  return nullptr;
}

constexpr Importer kPhotograph{.read = [](const Source& source) {
  return Document{.format = "photograph", .palette = palette_of_photograph(source.path)};
}};

Document read_picture(std::istream& picture, Source source) {
  const std::optional<std::string> embedded = find_embedded_text(picture, [](std::string_view bytes) {
    const std::string text = plain_text(bytes);
    refuse_unread_format(bytes, text);
    return importer_for_embedded(text) != nullptr;
  });
  std::error_code ignored;
  if (!embedded && source.colours_only && std::filesystem::is_regular_file(source.path, ignored))
    return read_with(kPhotograph, source);
  if (!embedded) throw InputError("the picture carries no scene; editors and websites often strip it");
  const std::string text = plain_text(*embedded);
  source.text = text;
  return read_with(*importer_for_embedded(text), source);
}

// Text copied from a chat or a forum may still have its ``` lines.
std::string without_code_fences(std::string text) {
  for (std::size_t at = text.find("```"); at != std::string::npos; at = text.find("```", at + 1)) {
    if (at > 0 && text[at - 1] != '\n') continue;
    for (; at < text.size() && text[at] != '\n'; ++at) text[at] = ' ';
  }
  return text;
}

bool is_binary(std::string_view text) {
  return std::any_of(text.begin(), text.end(), [](unsigned char byte) { return byte < '\t'; });
}

enum class Wanted { All, Palette, Look, Formula };

const Importer& importer_for(std::string_view text, Wanted wanted) {
  if (trimmed(text).empty()) throw InputError("it is empty");
  if (std::count(text.begin(), text.end(), '\n') > kMaxLines) {
    throw InputError(fmt::format("the text is past the limit of {} lines", kMaxLines));
  }
  if (wanted == Wanted::Formula) return kFormulaFile;
  for (const Importer* importer : kFileImporters) {
    if (importer->recognises(text)) return *importer;
  }
  if (is_binary(text)) throw InputError("it is neither text nor a PNG, JPEG or OpenEXR picture");
  if (kViewerLink.recognises(text)) return kViewerLink;
  if (kCoordinates.recognises(text)) return kCoordinates;
  const Line first = lines_of(text).front();
  std::string cause = excerpt(first.text) + " does not start a scene, a location, a palette or coordinates";
  if (contains(first.text, kUnreadable)) cause += fmt::format(", and {}", kUnreadableCause);
  refuse_line(first.number, cause);
}

Document read_bytes(std::string_view bytes, Source source, Wanted wanted) {
  if (bytes.size() > kMaxTextBytes) {
    throw InputError(fmt::format("the text is past the limit of {} MiB", kMaxTextBytes >> 20));
  }
  if (is_picture(bytes)) {
    std::istringstream picture{std::string(bytes)};
    return read_picture(picture, source);
  }
  const std::string text = without_code_fences(plain_text(bytes));
  refuse_unread_format(bytes, text);
  source.text = text;
  source.bytes = bytes;
  return read_with(importer_for(text, wanted), source);
}

// A picture may be far too large to hold. Anything else is read once, so that it can be a pipe.
Document read_path(const std::filesystem::path& path, std::string_view entry, Wanted wanted) {
  constexpr std::size_t kSignatureBytes = 8;
  std::error_code ignored;
  const bool picture =
      std::filesystem::is_regular_file(path, ignored) && is_picture(read_file_start(path, kSignatureBytes));
  const std::string bytes = picture ? "" : read_file(path, kMaxTextBytes);
  try {
    const std::string entry_name = plain_text(entry);
    const Source source{.path = path,
                        .entry = entry_name,
                        .colours_only = wanted == Wanted::Palette,
                        .wants_look = wanted == Wanted::Look};
    if (!picture) return read_bytes(bytes, source, wanted);
    std::ifstream stream(path, std::ios::binary);
    return read_picture(stream, source);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", path.string(), error.what()));
  }
}

void pass_on_notes(const Document& document, const std::filesystem::path& path, const NoteTaker& take_note) {
  if (!take_note) return;
  for (const std::string& note : document.notes) take_note(fmt::format("{}: {}", path.string(), note));
}

}  // namespace

Document open_file(const std::filesystem::path& path, std::string_view entry) {
  return read_path(path, entry, Wanted::All);
}

Document open_text(std::string_view text, std::string_view entry) {
  const std::string entry_name = plain_text(entry);
  return read_bytes(text, {.entry = entry_name}, Wanted::All);
}

scene::Palette open_palette(const std::filesystem::path& path, std::string_view entry,
                            const NoteTaker& take_note) {
  Document document = read_path(path, entry, Wanted::Palette);
  if (!document.palette) throw InputError(fmt::format("{}: it holds no palette", path.string()));
  pass_on_notes(document, path, take_note);
  return std::move(*document.palette);
}

scene::Look open_look(const std::filesystem::path& path, std::string_view entry, const NoteTaker& take_note) {
  const Document document = read_path(path, entry, Wanted::Look);
  if (!document.palette) throw InputError(fmt::format("{}: it holds no look", path.string()));
  pass_on_notes(document, path, take_note);
  return applied_to(scene::Scene(), document).look;
}

Document open_formula(const std::filesystem::path& path, std::string_view entry) {
  Document document = read_path(path, entry, Wanted::Formula);
  if (!document.scene) throw InputError(fmt::format("{}: it holds no formula", path.string()));
  return document;
}

}  // namespace mandelscope::formats
