#pragma once

#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "output/film/video_job.hpp"
#include "platform/folders.hpp"
#include "platform/process.hpp"

namespace mandelscope::output {

struct Container {
  std::string_view extension;
  const char* muxer;
  bool is_vp9;  // or else H.264
};

// The encoders' names, as --encoder takes them, in the order of the enum.
std::vector<std::string_view> encoder_names();

// As much of a job's sound as its film needs, decoded to a scratch file. ffmpeg passes over flaws here, such
// as the seam of two joined MP3s, while any error in writing the movie is fatal.
class SoundTrack {
 public:
  // Throws InputError if the sound is unreadable.
  SoundTrack(const VideoJob& job, const std::stop_token& stop);

  std::filesystem::path path() const { return folder_ / "sound.flac"; }

 private:
  TemporaryFolder folder_;
};

// The command that takes the job's frames as 4:2:0 on its standard input, but for the output's name. It asks
// ffmpeg what it can do, and throws Failure if an encoder is missing. `sound` is null for none.
std::vector<std::string> ffmpeg_command(const VideoJob& job, const Container& container,
                                        const SoundTrack* sound, const std::stop_token& stop);

// Why ffmpeg failed, in a line.
std::string cause_of(const ProcessResult& result);

}  // namespace mandelscope::output
