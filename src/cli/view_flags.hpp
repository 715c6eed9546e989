#pragma once

#include <functional>
#include <optional>

#include "cli/arguments.hpp"
#include "engine/engine.hpp"
#include "formats/document.hpp"

namespace mandelscope {

// What FILE and the view flags ask for. All of it is checked, so nothing here throws later.
struct ViewRequest {
  Document document;             // empty without a FILE, but for the notes of the files that flags name
  bool names_place = false;      // FILE or a flag says where to look
  bool shows_whole_set = false;  // neither names a view, so the scene's is fitted to the size
  Scene scene;                   // the document under all the flags
  // Applies to another scene all that does not name a place.
  std::function<void(Scene&)> adjust;
  std::optional<Size> size;
  std::optional<int> samples;
  EngineOptions engine;
};

ViewRequest read_view_request(const CommandLine& arguments);

EngineOptions read_engine_options(const CommandLine& arguments);

// The FILE operand, at its --entry.
Document open_operand(const CommandLine& arguments);

}  // namespace mandelscope
