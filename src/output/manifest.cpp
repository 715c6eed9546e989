#include "output/manifest.hpp"

#include <fmt/format.h>

#include "formats/document.hpp"
#include "formats/toml.hpp"
#include "model/limits.hpp"
#include "output/shards.hpp"
#include "platform/atomic_file.hpp"
#include "platform/read_file.hpp"

namespace mandelscope {
namespace {

namespace fs = std::filesystem;

// Also stands for how pictures are cut and where keyframes lie, since a merge works both out again.
constexpr int kPiecesVersion = 1;

std::string common_text(std::string_view kind, const Scene& scene, Size size, int samples) {
  return fmt::format("kind = \"{}\"\nwidth = {}\nheight = {}\nsamples = {}\nscene = '''\n{}'''\n", kind,
                     size.width, size.height, samples, scene_text(scene));
}

std::string text_of(const PictureJob& job) {
  return common_text("picture", job.scene, job.size, job.samples) +
         fmt::format("bit_depth = {}\n", job.bit_depth == 16 ? 16 : 8);
}

std::string text_of(const VideoJob& job) {
  std::string text = common_text("video", job.scene, job.size, job.samples);
  text += fmt::format("seconds = {}\nfps = {}\nspin = {}\n", toml_float(job.seconds), toml_float(job.fps),
                      toml_float(job.spin_degrees));
  if (job.start) text += fmt::format("start = '''\n{}'''\n", scene_text({.view = *job.start}));
  return text;
}

Scene scene_in(const Field& field) {
  return field.located([&] { return parse_scene(field.value); });
}

template <typename Job>
Job common_fields(const Fields& fields) {
  const auto side = [&](std::string_view key) { return fields.require(key).whole(1, kMaxPictureSide); };
  return {.scene = scene_in(fields.require("scene")),
          .size = {side("width"), side("height")},
          .samples = fields.require("samples").whole(1, kMaxSamples)};
}

Manifest parse_manifest(const Fields& fields) {
  if (fields.require("version").real() != kPiecesVersion)
    throw InputError("another version of Mandelscope wrote it");
  const int shards = fields.require("shards").whole(1, kMaxShards);
  if (fields.require("kind").is("picture")) {
    auto job = common_fields<PictureJob>(fields);
    job.bit_depth = fields.require("bit_depth").whole(8, 16);
    return {job, shards};
  }
  auto job = common_fields<VideoJob>(fields);
  job.seconds = fields.require("seconds").real();
  job.fps = fields.require("fps").real();
  job.spin_degrees = fields.require("spin").real();
  if (const Field* start = fields.find("start")) job.start = scene_in(*start).view;
  return {job, shards};
}

}  // namespace

fs::path manifest_path(const fs::path& folder) {
  return folder / "job.toml";
}

void claim_folder(const fs::path& folder, const Manifest& manifest) {
  const std::string text =
      fmt::format("version = {}\nshards = {}\n{}", kPiecesVersion, manifest.shards,
                  std::visit([](const auto& job) { return text_of(job); }, manifest.job));
  make_folder(folder);
  try {
    write_file(manifest_path(folder), text, Overwrite::Never);
  } catch (const FileExists&) {
    if (read_file(manifest_path(folder), kMaxTextBytes) == text) return;
    throw InputError(
        fmt::format("{} holds pieces that were made for another scene or with other settings: "
                    "remove that folder, or choose another name",
                    folder.native()));
  }
}

Manifest read_manifest(const fs::path& folder) {
  const fs::path path = manifest_path(folder);
  std::error_code missing;
  if (!fs::exists(path, missing)) {
    throw InputError(
        fmt::format("{} is not a folder of pieces: it has no {}", folder.native(), path.filename().native()));
  }
  const std::string text = read_file(path, kMaxTextBytes);
  try {
    return parse_manifest(read_toml(text));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", path.native(), error.what()));
  }
}

}  // namespace mandelscope
