#include "output/pieces/manifest.hpp"

#include <fmt/format.h>

#include "formats/document.hpp"
#include "formats/text/toml.hpp"
#include "platform/atomic_file.hpp"
#include "platform/read_file.hpp"

namespace mandelscope::output {
namespace {

// Raise it when the pieces' files change, or the way that pictures are cut, which a merge works out again.
constexpr int kPiecesVersion = 2;

}  // namespace

std::filesystem::path manifest_path(const std::filesystem::path& folder) {
  return folder / "job.toml";
}

std::filesystem::path tour_path(const std::filesystem::path& folder) {
  return folder / "job.tour";
}

std::string manifest_text(std::string_view kind, Size size, int samples) {
  return fmt::format("kind = \"{}\"\nwidth = {}\nheight = {}\nsamples = {}\n", kind, size.width, size.height,
                     samples);
}

Size size_in(const formats::Fields& manifest) {
  return {manifest.require("width").whole(1, scene::kMaxPictureSide),
          manifest.require("height").whole(1, scene::kMaxPictureSide)};
}

void claim_folder(const std::filesystem::path& folder, int shards, std::string_view job_text) {
  make_folder(folder);
  claim_file(manifest_path(folder),
             fmt::format("version = {}\nshards = {}\n{}", kPiecesVersion, shards, job_text));
}

void claim_file(const std::filesystem::path& path, std::string_view text) {
  try {
    write_file(path, text, Overwrite::Never);
  } catch (const FileExists&) {
    if (read_file(path, formats::kMaxTextBytes) == text) return;
    throw InputError(
        fmt::format("{} holds pieces that were made for another scene, with other settings or by another "
                    "version of Mandelscope: remove that folder, or choose another name",
                    path.parent_path().string()));
  }
}

formats::Fields read_manifest(const std::filesystem::path& folder) {
  std::error_code missing;
  if (!exists(manifest_path(folder), missing))
    throw InputError("it is missing, so this is not a folder of pieces");
  formats::Fields manifest = formats::read_toml(read_file(manifest_path(folder), formats::kMaxTextBytes));
  if (manifest.require("version").real() != kPiecesVersion)
    throw InputError("another version of Mandelscope wrote it: merge with that version, or render again");
  return manifest;
}

}  // namespace mandelscope::output
