#include "platform/atomic_file.hpp"

#include <fmt/format.h>

#include <random>
#include <utility>

namespace mandelscope {

namespace fs = std::filesystem;

// Random, because machines that share a folder can have the same process ids.
fs::path AtomicFile::new_draft_name() const {
  std::random_device random;
  return target_.parent_path() / fmt::format(".mandelscope-{:08x}{:08x}.part", random(), random());
}

void AtomicFile::commit() {
  if (!target_.empty()) {
    complete_draft();
    publish_draft();
  }
  file_ = Descriptor();
}

void AtomicFile::commit_or_keep() {
  if (target_.empty()) return commit();
  complete_draft();
  try {
    publish_draft();
  } catch (const Failure& failure) {
    throw KeptElsewhere(
        fmt::format("{}; the finished file is kept as {}", failure.what(), keep_draft().string()));
  }
  file_ = Descriptor();
}

// Keeps the draft as NAME-2.EXT, NAME-3.EXT and so on. Where no rename works, the draft keeps its own name.
fs::path AtomicFile::keep_draft() {
  const fs::path wanted = target_;
  overwrite_ = Overwrite::Never;
  for (int number = 2;; ++number) {
    target_.replace_filename(
        fmt::format("{}-{}{}", wanted.stem().string(), number, wanted.extension().string()));
    try {
      publish_draft();
      return target_;
    } catch (const FileExists&) {
      continue;
    } catch (const Failure&) {
      return std::exchange(draft_, {});
    }
  }
}

bool is_standard_output(const fs::path& path) {
  return path == "/dev/stdout" || path == "/dev/fd/1" || path == "/proc/self/fd/1";
}

void write_file(const fs::path& path, std::string_view bytes, Overwrite overwrite) {
  AtomicFile file(path, overwrite);
  file.write(bytes);
  file.commit();
}

void check_spares(const fs::path& output, const fs::path& input) {
  std::error_code missing;
  if (!fs::is_regular_file(output, missing) || !name_one_file(output, input)) return;
  throw InputError(fmt::format("writing {} would replace the input {}: choose another name", output.string(),
                               input.string()));
}

void check_writable(const fs::path& path) {
  if (is_pipe(path)) return;  // its reader would take our closing it for the end
  const AtomicFile trial(path);
}

void make_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw Failure(fmt::format("cannot make the folder {}: {}", folder.string(), error.message()));
}

}  // namespace mandelscope
