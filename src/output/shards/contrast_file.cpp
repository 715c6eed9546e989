#include "output/shards/contrast_file.hpp"

#include <fmt/format.h>

#include "formats/document.hpp"
#include "platform/atomic_file.hpp"
#include "platform/read_file.hpp"

namespace mandelscope::output {
namespace {

std::filesystem::path contrast_path(const std::filesystem::path& folder) {
  return folder / "job-contrast.toml";
}

std::optional<scene::Contrast> contrast_if_sound(const std::filesystem::path& path) {
  try {
    return scene::recorded_contrast(formats::parse_scene(read_file(path, formats::kMaxTextBytes)));
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

scene::Contrast agree_on_contrast(const std::filesystem::path& folder, scene::Scene scene,
                                  const scene::Contrast& measured) {
  if (const std::optional<scene::Contrast> earlier = contrast_if_sound(contrast_path(folder)))
    return *earlier;
  scene::record_contrast(scene, measured);
  if (scene::recorded_contrast(scene)) write_file(contrast_path(folder), formats::scene_text(scene));
  return measured;
}

std::optional<scene::Contrast> contrast_of_pieces(const std::filesystem::path& folder) {
  const std::filesystem::path path = contrast_path(folder);
  std::error_code missing;
  if (!exists(path, missing)) return std::nullopt;
  if (std::optional<scene::Contrast> contrast = contrast_if_sound(path)) return contrast;
  throw InputError(fmt::format("{} is damaged: run any shard again", path.string()));
}

}  // namespace mandelscope::output
