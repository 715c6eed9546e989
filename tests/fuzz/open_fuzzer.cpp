// Whatever opens, in any format, must survive being saved in ours.
#include <stdexcept>

#include "formats/open.hpp"
#include "fuzzer.hpp"
#include "modules.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace mandelscope;
  std::optional<Scene> scene;
  allowing_refusal(data, size,
                   [&](std::string_view bytes) { scene = applied_to(Scene(), open_text(bytes)); });
  if (scene && parse_scene(scene_text(*scene)) != *scene) throw std::logic_error("the scene changed");
  return 0;
}
