#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/error.hpp"

namespace mandelscope {

// Input may be refused with an InputError. Any other exception is a finding.
template <typename Parse>
int allowing_refusal(const std::uint8_t* data, std::size_t size, Parse parse) {
  try {
    parse(std::string_view(reinterpret_cast<const char*>(data), size));
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}

}  // namespace mandelscope
