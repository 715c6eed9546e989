#include <sstream>

#include "formats/images/embedded_text.hpp"
#include "fuzzer.hpp"
#include "modules.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return mandelscope::allowing_refusal(data, size, [](std::string_view bytes) {
    std::istringstream picture{std::string(bytes)};
    mandelscope::find_embedded_text(picture, [](std::string_view) { return false; });
  });
}
