#include "platform/shared_library.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include "base/error.hpp"

namespace mandelscope {

SharedLibrary::SharedLibrary(std::string name)
    : name_(std::move(name)),
      handle_(::dlopen(name_.c_str(), RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE), &::dlclose) {
  if (!handle_) throw DeviceFailure(fmt::format("cannot load {}", ::dlerror()));
}

void* SharedLibrary::find(const char* symbol) const {
  return ::dlsym(handle_.get(), symbol);
}

void* SharedLibrary::require(const char* symbol) const {
  void* address = find(symbol);
  if (address == nullptr) throw DeviceFailure(fmt::format("{} has no function {}", name_, symbol));
  return address;
}

}  // namespace mandelscope
