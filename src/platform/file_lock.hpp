#pragma once

#include <filesystem>

#include "platform/descriptor.hpp"

namespace mandelscope {

// Waits until no other process or thread holds the lock, and holds it until destroyed or killed. Lock a file
// that exists only for that purpose: an AtomicFile replaces its file, lock and all. Throws Failure.
class FileLock {
 public:
  explicit FileLock(const std::filesystem::path& path);

 private:
  Descriptor file_;
};

}  // namespace mandelscope
