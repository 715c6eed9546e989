#pragma once

#include <filesystem>

#include "output/film/video_export.hpp"

// Pictures and videos in independent pieces. Each shard writes whole files to a shared folder, the job's
// path, and skips those that are there already and sound.
namespace mandelscope::output {

// A bit depth of 16 gives pieces for 16-bit PNG and OpenEXR; the others serve 8-bit PNG and JPEG.
PictureReport export_shard(devices::Engine& engine, PictureJob job, Shard shard, const Progress& progress);

struct MergeJob {
  std::filesystem::path folder;
  std::filesystem::path path;
  int jpeg_quality = PictureJob().jpeg_quality;
  Encoding encoding;
};

// Writes what one run would have. It needs no device. Throws an InputError that names any missing piece.
void merge(const MergeJob& job, ThreadPool& pool, const Progress& progress);

}  // namespace mandelscope::output
