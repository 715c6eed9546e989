#include "platform/descriptor.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace mandelscope {

Descriptor::~Descriptor() {
  if (number_ >= 0) ::close(number_);
}

std::string Descriptor::path() const {
  return fmt::format("/proc/self/fd/{}", number_);
}

std::string describe_errno(std::string_view action, std::string_view subject) {
  return fmt::format("{} {}: {}", action, subject, std::generic_category().message(errno));
}

}  // namespace mandelscope
