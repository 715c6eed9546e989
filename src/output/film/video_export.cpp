#include "output/film/video_export.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "base/stopwatch.hpp"
#include "formats/document.hpp"
#include "formats/own/tour_file.hpp"
#include "formats/text/toml.hpp"
#include "output/film/frame_renderer.hpp"
#include "output/film/frame_sink.hpp"
#include "output/picture/background.hpp"
#include "output/pieces/manifest.hpp"
#include "platform/file_lock.hpp"
#include "platform/read_file.hpp"

namespace mandelscope::output {
namespace {

constexpr std::string_view kMakingFrames = "Making frames";

void claim_for_video(const std::filesystem::path& folder, int shards, const VideoJob& job) {
  claim_folder(folder, shards,
               manifest_text("film", job.size, job.samples) +
                   fmt::format("fps = {}\nshutter = {}\nshows_zoom = {}\n", formats::toml_float(job.fps),
                               formats::toml_float(job.shutter), job.shows_zoom));
  claim_file(tour_path(folder), formats::tour_text(job.tour));
}

// A shard takes a few long runs: several, since deep frames cost more, and long, since each begins a map
// anew.
Pieces frame_pieces(const std::filesystem::path& folder, int frames, int shards) {
  constexpr int kLeastRun = 240;  // frames
  constexpr int kMostRunsAShard = 4;
  const int runs = shards * std::clamp(frames / shards / kLeastRun, 1, kMostRunsAShard);
  return {folder, "piece", ".png", static_cast<std::size_t>(frames),
          static_cast<std::size_t>(divide_rounding_up(frames, runs))};
}

// Keeps frames while they take many times as long to make as to save.
class CheckpointRule {
 public:
  CheckpointRule(const VideoJob& job, const Pieces& pieces) : job_(job), pieces_(pieces) {}

  void note(double seconds) { recent_seconds_ += (seconds - recent_seconds_) / kSmoothedFrames; }

  bool keeps_next() {
    if (job_.checkpoints != Checkpoints::Auto) return job_.checkpoints == Checkpoints::All;
    const double saving_seconds = kSecondsAFile + kSecondsAPixel * static_cast<double>(job_.size.area());
    is_keeping_ = recent_seconds_ > (is_keeping_ ? kRatioToStop : kRatioToStart) * saving_seconds;
    return is_keeping_ && leaves_room();
  }

 private:
  // A frame's cost is averaged over this many. Work comes in bursts, a strip at a time, and a kept frame
  // spares its strips only if its neighbours are kept too.
  static constexpr double kSmoothedFrames = 32;
  // Roughly what saving a PNG costs.
  static constexpr double kSecondsAFile = 1e-3;
  static constexpr double kSecondsAPixel = 4e-9;
  // Ratios of the time to make a frame to the time to save it. They differ so that the rule does not flip at
  // every frame.
  static constexpr double kRatioToStart = 8;
  static constexpr double kRatioToStop = 4;

  // Whether the disk still has room for the movie itself, at a bit to a pixel and a gigabyte to spare.
  bool leaves_room() const {
    std::error_code unknown;
    return std::filesystem::space(pieces_.folder, unknown).available >
           (1U << 30) + job_.size.area() * pieces_.count / 8;
  }

  const VideoJob& job_;
  const Pieces& pieces_;
  double recent_seconds_ = 0;
  bool is_keeping_ = false;
};

// Hands frames in order to another thread, each while the device makes the next. The arguments must outlive
// it.
class Conveyor {
 public:
  using Taker = std::function<void(const Frame&)>;

  explicit Conveyor(const Progress& progress) : progress_(progress) {}

  // Gives the seconds of work, without the wait for the taker.
  double render(FrameRenderer& renderer, int frame, render::FrameFormat format, Taker take) {
    const Stopwatch stopwatch;
    FrameRenderer::Started started = renderer.start(frame, format, progress_);
    const double starting_seconds = stopwatch.seconds();
    const double waiting_seconds = pass_on();
    waiting_ = [&renderer, started = std::move(started)] { return renderer.wait(started); };
    take_ = std::move(take);
    return starting_seconds + waiting_seconds;
  }

  // Throws as read_frame does.
  void read(const std::filesystem::path& path, Size size, Taker take) {
    const auto pixels = std::make_shared<std::vector<Rgba8>>();
    Frame frame = read_frame(path, size, *pixels);
    pass_on();
    waiting_ = [frame = std::move(frame)] { return frame; };
    take_ = [pixels, take = std::move(take)](const Frame& same) { take(same); };
  }

  void finish() {
    pass_on();
    taker_.finish();
  }

 private:
  // Gives the seconds that the device still needed.
  double pass_on() {
    if (!waiting_) return 0;
    const Stopwatch stopwatch;
    Frame frame = std::exchange(waiting_, nullptr)();
    const double seconds = stopwatch.seconds();
    taker_.start([frame = std::move(frame), take = std::move(take_)] { take(frame); });
    return seconds;
  }

  const Progress& progress_;
  std::function<Frame()> waiting_;
  Taker take_;
  Background taker_;
};

// Reports the frames that are done, whatever part of one is under way. The arguments must outlive it.
Progress counting_frames(const Progress& progress, const int& done, std::size_t count) {
  return {progress.stop,
          [&progress, &done, count](std::string_view, double) {
            progress.report(kMakingFrames, done / static_cast<double>(count));
          },
          progress.counter};
}

void make_film(devices::Engine& engine, const VideoJob& job, const Storyboard& board, const Pieces& pieces,
               VideoReport& report, const Progress& progress) {
  const std::unique_ptr<FrameSink> sink = open_frame_sink(job, engine.pool(), progress.stop);
  std::optional<FrameRenderer> renderer;
  if (!pieces.missing().empty()) renderer.emplace(engine, job, board, report.effort, progress);
  CheckpointRule checkpoints(job, pieces);
  int frame = 0;
  const Progress meanwhile = counting_frames(progress, frame, pieces.count);
  Conveyor conveyor(meanwhile);
  const auto reuses = [&] {
    try {
      if (!pieces.has(frame)) return false;
      conveyor.read(pieces.file(frame), job.size, [&](const Frame& made) { sink->write(made); });
      return true;
    } catch (const InputError& damage) {
      report.effort.warn_once(fmt::format("{}; rendering it again", damage.what()));
      return false;
    }
  };
  for (report.reused_frames = 0; frame < board.frames(); ++frame) {
    meanwhile.report(kMakingFrames, 0);
    if (reuses()) {
      ++report.reused_frames;
      continue;
    }
    if (!renderer) renderer.emplace(engine, job, board, report.effort, meanwhile);
    const bool keeps = checkpoints.keeps_next();
    checkpoints.note(conveyor.render(*renderer, frame, keeps ? render::FrameFormat::Rgba : sink->format(),
                                     [&, keeps, number = frame](const Frame& made) {
                                       if (keeps)
                                         write_frame(pieces.file(number), made, job.samples, engine.pool());
                                       sink->write(made);
                                     }));
  }
  conveyor.finish();
  meanwhile.report(kMakingFrames, 0);
  sink->finish();
}

void make_pieces(devices::Engine& engine, const VideoJob& job, const Storyboard& board, const Pieces& pieces,
                 Shard shard, Effort& effort, const Progress& progress) {
  std::vector<Rgba8> pixels;
  const auto check = [&](std::size_t frame) {
    progress.throw_if_cancelled();
    read_frame(pieces.file(frame), job.size, pixels);
  };
  const std::vector<std::size_t> missing = pieces.missing_or_damaged(shard, check, effort.warner());
  if (missing.empty()) return;
  FrameRenderer renderer(engine, job, board, effort, progress);
  int done = 0;
  const Progress meanwhile = counting_frames(progress, done, missing.size());
  Conveyor conveyor(meanwhile);
  for (const std::size_t frame : missing) {
    meanwhile.report(kMakingFrames, 0);
    conveyor.render(
        renderer, static_cast<int>(frame), render::FrameFormat::Rgba,
        [&, frame](const Frame& made) { write_frame(pieces.file(frame), made, job.samples, engine.pool()); });
    ++done;
  }
  conveyor.finish();
}

}  // namespace

void check_job(const VideoJob& job) {
  check_film(job);
  check_frame_sink(job);
}

std::filesystem::path pieces_folder_for(const std::filesystem::path& video) {
  std::filesystem::path folder = video;
  return folder += ".pieces";
}

VideoReport export_video(devices::Engine& engine, const VideoJob& job, const Progress& progress) {
  check_job(job);
  const Storyboard board(job, progress);
  const Pieces pieces = frame_pieces(pieces_folder_for(job.path), board.frames(), 1);
  claim_for_video(pieces.folder, 1, job);
  const FileLock lock(manifest_path(pieces.folder));
  if (lock.is_held_elsewhere()) throw InputError(fmt::format("{} is already being made", job.path.string()));
  VideoReport report{.frames = board.frames(), .effort = {.listener = progress.warner}};
  try {
    engine.with_fallback([&] { make_film(engine, job, board, pieces, report, progress); },
                         report.effort.warner());
  } catch (...) {
    if (pieces.missing().size() == pieces.count) pieces.remove();
    throw;
  }
  pieces.remove();
  return report;
}

VideoReport export_shard(devices::Engine& engine, const VideoJob& job, Shard shard,
                         const Progress& progress) {
  check_shard(shard);
  check_film(job);
  claim_for_video(job.path, shard.count, job);
  const Storyboard board(job, progress);
  const Pieces pieces = frame_pieces(job.path, board.frames(), shard.count);
  VideoReport report{.frames = board.frames(), .effort = {.listener = progress.warner}};
  engine.with_fallback([&] { make_pieces(engine, job, board, pieces, shard, report.effort, progress); },
                       report.effort.warner());
  return report;
}

VideoJob video_job_in(const std::filesystem::path& folder, const formats::Fields& manifest) {
  VideoJob job;
  job.size = size_in(manifest);
  job.samples = manifest.require("samples").whole(1, scene::kMaxSamples);
  job.fps = manifest.require("fps").real();
  try {
    job.tour = formats::parse_tour(read_file(tour_path(folder), formats::kMaxTextBytes));
  } catch (const InputError& error) {
    throw InputError(fmt::format("its tour, {}: {}", tour_path(folder).filename().string(), error.what()));
  }
  return job;
}

void merge_video(const VideoJob& job, const std::filesystem::path& folder, int shards, ThreadPool& pool,
                 const Progress& progress) {
  check_job(job);
  const Pieces pieces = frame_pieces(folder, job.frames(), shards);
  pieces.require_all(shards);
  // Frames are numbered from 0 and pieces from 1, so two series of one name share the first piece.
  check_spares(job, pieces.file(0));
  const std::unique_ptr<FrameSink> sink = open_frame_sink(job, pool, progress.stop);
  Conveyor conveyor(progress);
  for (std::size_t frame = 0; frame < pieces.count; ++frame) {
    progress.report("Merging", static_cast<double>(frame) / static_cast<double>(pieces.count));
    try {
      conveyor.read(pieces.file(frame), job.size, [&](const Frame& made) { sink->write(made); });
    } catch (const InputError& damage) {
      pieces.refuse(frame, shards, damage);
    }
  }
  conveyor.finish();
  sink->finish();
}

}  // namespace mandelscope::output
