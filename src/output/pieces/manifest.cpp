#include "output/pieces/manifest.hpp"

#include <fmt/format.h>

#include "formats/document.hpp"
#include "formats/toml.hpp"
#include "platform/atomic_file.hpp"
#include "platform/read_file.hpp"

namespace mandelscope {

// Also stands for how pictures are cut and where keyframes lie, since a merge works both out again.
constexpr int kPiecesVersion = 1;

std::filesystem::path manifest_path(const std::filesystem::path& folder) {
  return folder / "job.toml";
}

std::string manifest_text(std::string_view kind, const Scene& scene, Size size, int samples) {
  return fmt::format("kind = \"{}\"\nwidth = {}\nheight = {}\nsamples = {}\nscene = '''\n{}'''\n", kind,
                     size.width, size.height, samples, scene_text(scene));
}

void claim_folder(const std::filesystem::path& folder, int shards, std::string_view job_text) {
  const std::string text = fmt::format("version = {}\nshards = {}\n{}", kPiecesVersion, shards, job_text);
  make_folder(folder);
  try {
    write_file(manifest_path(folder), text, Overwrite::Never);
  } catch (const FileExists&) {
    if (read_file(manifest_path(folder), kMaxTextBytes) == text) return;
    throw InputError(
        fmt::format("{} holds pieces that were made for another scene or with other settings: "
                    "remove that folder, or choose another name",
                    folder.string()));
  }
}

Fields read_manifest(const std::filesystem::path& folder) {
  std::error_code missing;
  if (!exists(manifest_path(folder), missing))
    throw InputError("it is missing, so this is not a folder of pieces");
  Fields manifest = read_toml(read_file(manifest_path(folder), kMaxTextBytes));
  if (manifest.require("version").real() != kPiecesVersion)
    throw InputError("another version of Mandelscope wrote it");
  return manifest;
}

}  // namespace mandelscope
