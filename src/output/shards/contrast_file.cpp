#include "output/shards/contrast_file.hpp"

#include <fmt/format.h>

#include "formats/document.hpp"
#include "platform/atomic_file.hpp"
#include "platform/read_file.hpp"

namespace mandelscope {
namespace {

std::filesystem::path contrast_path(const std::filesystem::path& folder) {
  return folder / "job-contrast.toml";
}

std::optional<Contrast> contrast_if_sound(const std::filesystem::path& path) {
  try {
    return recorded_contrast(parse_scene(read_file(path, kMaxTextBytes)));
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

Contrast agree_on_contrast(const std::filesystem::path& folder, Scene scene, const Contrast& measured) {
  if (const std::optional<Contrast> earlier = contrast_if_sound(contrast_path(folder))) return *earlier;
  record_contrast(scene, measured);
  if (recorded_contrast(scene)) write_file(contrast_path(folder), scene_text(scene));
  return measured;
}

std::optional<Contrast> contrast_of_pieces(const std::filesystem::path& folder) {
  const std::filesystem::path path = contrast_path(folder);
  std::error_code missing;
  if (!exists(path, missing)) return std::nullopt;
  if (std::optional<Contrast> contrast = contrast_if_sound(path)) return contrast;
  throw InputError(fmt::format("{} is damaged: run any shard again", path.string()));
}

}  // namespace mandelscope
