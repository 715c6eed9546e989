#pragma once

#include <cstddef>
#include <string>

namespace mandelscope {

// "CPU" where the system does not say.
std::string processor_name();

std::size_t physical_memory_bytes();

}  // namespace mandelscope
