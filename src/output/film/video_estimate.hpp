#pragma once

#include "output/film/video_job.hpp"

namespace mandelscope::output {

// The seconds that export_video would take. It makes ever larger trials of the whole film in a scratch
// folder, until their pixels take most of the time, and extrapolates from the last two. Of the job's path
// only the extension counts. It leaves out the sound, and encodes in software.
double estimate_video(devices::Engine& engine, VideoJob job, const Progress& progress);

}  // namespace mandelscope::output
