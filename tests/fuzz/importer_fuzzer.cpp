// Feeds the importer that the macro IMPORTER names, whether or not it recognises the text.
#include "formats/importer.hpp"
#include "formats/text/encoding.hpp"
#include "fuzzer.hpp"
#include "modules.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace mandelscope;
  return allowing_refusal(data, size, [](std::string_view bytes) { IMPORTER.read({plain_text(bytes)}); });
}
