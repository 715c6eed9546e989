#include "platform/atomic_file.hpp"

#include <algorithm>
#include <memory>

#include "platform/windows/win32.hpp"

namespace mandelscope {
namespace {

namespace fs = std::filesystem;

Descriptor open_shared(const fs::path& path, DWORD access, DWORD disposition,
                       DWORD flags = FILE_ATTRIBUTE_NORMAL) {
  return descriptor_of(::CreateFileW(path.c_str(), access,
                                     FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                     disposition, flags, nullptr));
}

// The form in which a path may pass MAX_PATH even if long paths are not enabled. A draft's name needs it
// where the file's own is short enough.
fs::path unlimited(const fs::path& path) {
  const std::wstring full = full_path(path);
  if (full.size() < MAX_PATH) return full;
  return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

// The path with links followed, as far as it exists.
fs::path final_path(const fs::path& path) {
  const fs::path full = full_path(path);
  if (const Descriptor file = open_shared(unlimited(full), 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS)) {
    const std::wstring name = text_from([&](wchar_t* text, DWORD size) {
      return ::GetFinalPathNameByHandleW(handle_of(file), text, size, 0);
    });
    return name.empty() ? full : full_path(name);
  }
  return full.has_relative_path() ? final_path(full.parent_path()) / full.filename() : full;
}

// Removes the drafts of killed processes. A draft in use is open until it has its name, so it cannot be
// opened unshared.
void remove_abandoned_drafts(const fs::path& folder) {
  WIN32_FIND_DATAW entry{};
  const HANDLE first = ::FindFirstFileW(unlimited(folder / ".mandelscope-*.part").c_str(), &entry);
  if (first == INVALID_HANDLE_VALUE) return;
  const std::unique_ptr<void, decltype(&::FindClose)> search(first, ::FindClose);
  do {
    descriptor_of(::CreateFileW(unlimited(folder / entry.cFileName).c_str(), DELETE, 0, nullptr,
                                OPEN_EXISTING, FILE_FLAG_DELETE_ON_CLOSE, nullptr));
  } while (::FindNextFileW(search.get(), &entry));
}

}  // namespace

fs::path full_path(const fs::path& path) {
  std::wstring full = text_from(
      [&](wchar_t* text, DWORD size) { return ::GetFullPathNameW(path.c_str(), size, text, nullptr); });
  // The standard's paths do not understand these prefixes.
  if (full.starts_with(LR"(\\?\UNC\)")) return full.erase(2, 6);
  if (full.starts_with(LR"(\\?\)") && full.find(L':') == 5) return full.erase(0, 4);
  return full;
}

bool names_device(const fs::path& path) {
  return is_standard_output(path) || full_path(path).native().starts_with(LR"(\\.\)");
}

bool is_pipe(const fs::path& path) {
  return full_path(path).native().starts_with(LR"(\\.\pipe\)");
}

bool name_one_file(const fs::path& first, const fs::path& second) {
  if (first.empty() || second.empty()) return false;
  if (names_device(first) || names_device(second)) return first == second;
  return ::CompareStringOrdinal(final_path(first).c_str(), -1, final_path(second).c_str(), -1, TRUE) ==
         CSTR_EQUAL;
}

AtomicFile::AtomicFile(fs::path path, Overwrite overwrite) : path_(std::move(path)), overwrite_(overwrite) {
  if (is_standard_output(path_)) {
    HANDLE copy = nullptr;
    ::DuplicateHandle(::GetCurrentProcess(), ::GetStdHandle(STD_OUTPUT_HANDLE), ::GetCurrentProcess(), &copy,
                      0, FALSE, DUPLICATE_SAME_ACCESS);
    file_ = descriptor_of(copy);
  } else if (names_device(path_)) {
    file_ = open_shared(path_, GENERIC_WRITE, OPEN_EXISTING);
  } else if (overwrite_ == Overwrite::Never &&
             ::GetFileAttributesW(path_.c_str()) != INVALID_FILE_ATTRIBUTES) {
    ::SetLastError(ERROR_FILE_EXISTS);
  } else if (open_shared(path_, GENERIC_WRITE, OPEN_EXISTING) || ::GetLastError() == ERROR_FILE_NOT_FOUND) {
    open_draft();
  }
  if (!file_) fail();
}

AtomicFile::~AtomicFile() {
  file_ = Descriptor();
  if (!draft_.empty()) ::DeleteFileW(unlimited(draft_).c_str());
}

void AtomicFile::open_draft() {
  target_ = final_path(path_);
  remove_abandoned_drafts(target_.parent_path());
  const fs::path name = new_draft_name();
  file_ = open_shared(unlimited(name), GENERIC_READ | GENERIC_WRITE, CREATE_NEW);
  if (!file_) fail();
  draft_ = name;
}

void AtomicFile::write(const void* bytes, std::size_t count) {
  constexpr std::size_t kMostAtOnce = 16 << 20;  // network drives refuse much more
  for (std::size_t done = 0; done < count;) {
    DWORD written = 0;
    if (!::WriteFile(handle_of(file_), static_cast<const char*>(bytes) + done,
                     static_cast<DWORD>(std::min(count - done, kMostAtOnce)), &written, nullptr))
      fail();
    done += written;
  }
  position_ += count;
}

void AtomicFile::seek(std::uint64_t position) {
  // A seek in a pipe would seem to succeed.
  if (::GetFileType(handle_of(file_)) == FILE_TYPE_PIPE) {
    ::SetLastError(ERROR_SEEK_ON_DEVICE);
    fail();
  }
  if (!::SetFilePointerEx(handle_of(file_), {.QuadPart = static_cast<LONGLONG>(position)}, nullptr,
                          FILE_BEGIN))
    fail();
  position_ = position;
}

bool AtomicFile::is_empty() const {
  LARGE_INTEGER size{};
  return ::GetFileType(handle_of(file_)) == FILE_TYPE_DISK && ::GetFileSizeEx(handle_of(file_), &size) &&
         size.QuadPart == 0;
}

std::string AtomicFile::name_for_child() const {
  return (draft_.empty() ? path_ : unlimited(draft_)).string();
}

void AtomicFile::complete_draft() {
  if (!::FlushFileBuffers(handle_of(file_))) fail();
}

// Virus scanners and indexers hold new files open for a moment, which bars a rename.
void AtomicFile::publish_draft() {
  constexpr DWORD kLongestPause = 512;
  const DWORD flags = overwrite_ == Overwrite::Allow ? MOVEFILE_REPLACE_EXISTING : 0;
  const fs::path from = unlimited(draft_);
  const fs::path to = unlimited(target_);
  for (DWORD pause = 1; !::MoveFileExW(from.c_str(), to.c_str(), flags); pause *= 2) {
    const DWORD error = ::GetLastError();
    if (pause > kLongestPause || (error != ERROR_SHARING_VIOLATION && error != ERROR_ACCESS_DENIED)) fail();
    ::Sleep(pause);
  }
  draft_.clear();
}

void AtomicFile::fail() const {
  const DWORD error = ::GetLastError();
  std::string message = describe_error(error, "cannot write", path_.string());
  if (error == ERROR_PATH_NOT_FOUND && full_path(path_).native().size() >= MAX_PATH)
    message += ". Windows takes a path of over 259 characters only if long paths are enabled";
  if (error == ERROR_FILE_EXISTS || error == ERROR_ALREADY_EXISTS) throw FileExists(message);
  throw Failure(message);
}

}  // namespace mandelscope
