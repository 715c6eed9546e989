#pragma once

#include <functional>
#include <optional>

#include "cli/arguments.hpp"
#include "devices/engine.hpp"
#include "formats/document.hpp"

namespace mandelscope::cli {

// What FILE and the view flags ask for. All of it is checked, so nothing here throws later.
struct ViewRequest {
  formats::Document document;    // empty without a FILE, but for the notes of the files that flags name
  bool names_place = false;      // FILE or a flag says where to look
  bool shows_whole_set = false;  // neither names a view, so the scene's is fitted to the size
  scene::Scene scene;            // the document under all the flags
  // Applies to another scene all that does not name a place.
  std::function<void(scene::Scene&)> adjust;
  std::optional<Size> size;
  std::optional<int> samples;
  devices::EngineOptions engine;
};

ViewRequest read_view_request(const CommandLine& arguments);

devices::EngineOptions read_engine_options(const CommandLine& arguments);

// The FILE operand, at its --entry.
formats::Document open_operand(const CommandLine& arguments);

}  // namespace mandelscope::cli
