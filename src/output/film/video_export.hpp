#pragma once

#include "formats/text/field.hpp"
#include "output/film/video_job.hpp"
#include "output/pieces/pieces.hpp"

namespace mandelscope::output {

struct VideoReport {
  int frames = 0;
  int reused_frames = 0;  // from an earlier run
  Effort effort;
};

// As check_film. Also throws InputError if its format cannot hold it, and Failure if it needs ffmpeg and
// there is none. It needs no device.
void check_job(const VideoJob& job);

// Where finished frames wait until the video is whole. It outlives a cancelled or failed export.
std::filesystem::path pieces_folder_for(const std::filesystem::path& video);

// Carries on from the frames in pieces_folder_for(job.path), and throws InputError if they are another job's,
// or in use. Otherwise as export_picture.
VideoReport export_video(devices::Engine& engine, const VideoJob& job, const Progress& progress);

// Writes the shard's frames to the folder that the job's path names, and skips the sound ones that are there.
VideoReport export_shard(devices::Engine& engine, const VideoJob& job, Shard shard, const Progress& progress);

// The job that export_shard left in a folder, as far as merge_video needs it. Throws InputError.
VideoJob video_job_in(const std::filesystem::path& folder, const formats::Fields& manifest);

// Makes the video from the frames of that many shards.
void merge_video(const VideoJob& job, const std::filesystem::path& folder, int shards, ThreadPool& pool,
                 const Progress& progress);

}  // namespace mandelscope::output
