#pragma once

#include "formats/field.hpp"
#include "output/pieces/pieces.hpp"
#include "output/video/video_job.hpp"

namespace mandelscope {

struct VideoReport {
  int keyframes = 0;
  int reused_keyframes = 0;  // from an earlier run
  Effort effort;
};

// Throws InputError if the job is past a limit, whatever its path.
void check_dive(const VideoJob& job);

// Also throws InputError if its format cannot hold it, and Failure if it needs ffmpeg and there is none. It
// needs no device.
void check_job(const VideoJob& job);

// Where finished keyframes wait until the video is whole. It outlives a cancelled or failed export.
std::filesystem::path pieces_folder_for(const std::filesystem::path& video);

// Carries on from the keyframes in pieces_folder_for(job.path), and throws InputError if they are another
// job's, or in use. Otherwise as export_picture.
VideoReport export_video(Engine& engine, const VideoJob& job, const Progress& progress);

// Writes the shard's keyframes to the folder that the job's path names, and skips those that are there.
VideoReport export_shard(Engine& engine, const VideoJob& job, Shard shard, const Progress& progress);

// The job that export_shard left in a manifest. Throws InputError.
VideoJob video_job_in(const Fields& manifest);

// Makes the video from the keyframes of that many shards.
void merge_video(const VideoJob& job, const std::filesystem::path& folder, int shards, ThreadPool& pool,
                 const Progress& progress);

}  // namespace mandelscope
