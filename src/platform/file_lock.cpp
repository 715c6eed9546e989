#include "platform/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>

#include "base/error.hpp"

namespace mandelscope {

FileLock::FileLock(const std::filesystem::path& path)
    : file_(::open(path.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0666)) {
  while (!file_ || ::flock(file_.number(), LOCK_EX) != 0) {
    if (errno != EINTR) throw Failure(describe_errno("cannot lock", path.native()));
  }
}

}  // namespace mandelscope
