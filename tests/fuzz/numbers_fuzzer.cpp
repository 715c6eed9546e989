#include "formats/text/numbers.hpp"
#include "fuzzer.hpp"
#include "modules.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace mandelscope;
  allowing_refusal(data, size, parse_double);
  allowing_refusal(data, size, parse_count);
  return allowing_refusal(data, size, parse_point);
}
