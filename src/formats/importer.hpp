#pragma once

#include <filesystem>
#include <string_view>

#include "formats/document.hpp"

namespace mandelscope::formats {

struct Source {
  std::string_view text;       // from plain_text
  std::filesystem::path path;  // empty for pasted text
  std::string_view entry;
  bool colours_only = false;  // the place and the formula are of no interest
  bool wants_look = false;    // even of a file that otherwise gives only its palette
  std::string_view bytes;     // that the text came from
};

// Reads one format. `recognises` says only whether a text is meant to be in it; `read` throws InputError if
// the text is damaged.
struct Importer {
  bool (*recognises)(std::string_view text);
  Document (*read)(const Source& source);
};

// Each is defined in the file of its name, and listed in open.cpp.
extern const Importer kTourFile;
extern const Importer kSceneFile;
extern const Importer kKallesFraktaler;
extern const Importer kFraktaler3;
extern const Importer kRustFractal;
extern const Importer kXaos;
extern const Importer kFractint;
extern const Importer kFormulaFile;
extern const Importer kUltraFractal;
extern const Importer kGnofract;
extern const Importer kGimpGradient;
extern const Importer kGimpPalette;
extern const Importer kColourMap;
extern const Importer kDeepDrill;
extern const Importer kViewerLink;
extern const Importer kCoordinates;

}  // namespace mandelscope::formats
