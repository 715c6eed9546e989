#pragma once

#include <functional>
#include <span>

#include "formats/images/small_png.hpp"
#include "output/picture/band.hpp"
#include "output/picture/picture.hpp"
#include "renditions/renditions.hpp"

// What whole pictures, their shards and the merge have in common.
namespace mandelscope::output {

// The tasks and the colours of a job, the same in every process that renders a part of it.
struct PicturePlan {
  std::vector<render::Task> tasks;  // as from plan_picture
  colour::Shading shading;
  std::unique_ptr<renditions::Renditions> renditions;  // in place of the tasks, for any kind but the plane
};

PicturePlan plan_job(devices::Engine& engine, const PictureJob& job, Planes planes, PictureReport& report,
                     const Progress& progress);

// Renders the bands in order. Each is handed to `take` on another thread while the next is rendered.
void render_bands(devices::Engine& engine, const PictureJob& job, const PicturePlan& plan, Planes planes,
                  std::span<const Region> bands, const std::function<void(Band&)>& take,
                  PictureReport& report, const Progress& progress);

// A small picture, in memory.
formats::Bitmap draw_thumbnail(devices::Engine& engine, const scene::Scene& scene, Size size,
                               const Progress& progress);

// The picture's format, by the extension of the job's path. A device such as /dev/stdout gets PNG.
formats::PictureFormat format_of(const PictureJob& job);

// A warning that the backing shows in a format with no alpha, such as "JPEG". Empty if the look is opaque.
std::string backing_warning(const scene::Look& look, std::string_view format);

// Whether a picture's rows have alpha where its look and its format do.
enum class Alpha { None, OfLook };

std::unique_ptr<formats::PictureWriter> open_writer(const PictureJob& job, std::uint64_t limit, Alpha alpha,
                                                    ThreadPool& pool);

}  // namespace mandelscope::output
