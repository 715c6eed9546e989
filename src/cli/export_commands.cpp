#include <algorithm>
#include <limits>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/input_files.hpp"
#include "cli/reports.hpp"
#include "cli/tour_flags.hpp"
#include "cli/values.hpp"
#include "cli/view_flags.hpp"
#include "formats/numbers.hpp"
#include "formats/open.hpp"
#include "formats/save.hpp"
#include "image/picture_writer.hpp"
#include "output/picture/survey.hpp"
#include "output/shards/shards.hpp"
#include "output/video/ffmpeg_command.hpp"
#include "output/video/frame_sink.hpp"
#include "platform/atomic_file.hpp"
#include "tour/timeline.hpp"

namespace mandelscope {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxVerifiedPixels = 1'000'000;

Shard parse_shard(std::string_view text) {
  const auto [index, count] = split_in_two(text, "/", "3/8");
  const Shard shard{whole_number(0, kMaxShards)(index), whole_number(1, kMaxShards)(count)};
  check_shard(shard);
  return shard;
}

int parse_bit_depth(std::string_view text) {
  return index_among(text, {"8", "16"}) == 0 ? 8 : 16;
}

Channel parse_channel(std::string_view text) {
  std::vector<std::string_view> names;
  for (const Channel channel : all_channels()) names.push_back(name_of(channel));
  return all_channels()[index_among(text, names)];
}

// "29.97", or a fraction such as "30000/1001".
double parse_fps(std::string_view text) {
  constexpr double kLeastFps = 0.001;
  const auto within_limits = real_number(kLeastFps, kMaxFps);
  if (!contains(text, "/")) return within_limits(text);
  const auto [frames, seconds] = split_in_two(text, "/", "30000/1001");
  const auto term = whole_number(1, std::numeric_limits<int>::max());
  return within_limits(fmt::format("{}", 1.0 * term(frames) / term(seconds)));
}

fs::path required_output(const CommandLine& arguments) {
  if (const auto path = arguments.get("--output", parse_path)) return *path;
  throw InputError("-o is missing: it names what to write");
}

Encoding read_encoding(const CommandLine& arguments) {
  Encoding encoding;
  encoding.crf = arguments.get("--crf", whole_number(0, 51));
  arguments.read("--encoder", encoding.encoder, one_of<Encoder>(encoder_names()));
  arguments.read("--sound", encoding.sound, parse_path);
  return encoding;
}

int read_jpeg_quality(const CommandLine& arguments) {
  return arguments.get("--quality", whole_number(1, 100)).value_or(PictureJob().jpeg_quality);
}

PictureJob read_picture_job(const CommandLine& arguments, const ViewRequest& request) {
  const PictureSettings& saved = request.document.picture;
  PictureJob job{.scene = request.scene,
                 .size = request.size.value_or(saved.size.value_or(kDefaultPictureSize)),
                 .samples = request.samples.value_or(saved.samples.value_or(kAutomaticSamples)),
                 .jpeg_quality = read_jpeg_quality(arguments),
                 .dpi = saved.dpi};
  // A picture that is drawn again has the limit that it had, as it has its contrast.
  if (recorded_contrast(job.scene)) job.least_limit = saved.iterations.value_or(0);
  arguments.read("--dpi", job.dpi, whole_number(1, kMaxDpi));
  arguments.read("--output", job.path, parse_path);
  arguments.read("--raw", job.raw_path, parse_path);
  arguments.read("--channel", job.raw_channel, parse_channel);
  arguments.read("--bit-depth", job.bit_depth, parse_bit_depth);
  arguments.read("--verify", job.verify_pixels, whole_number(1, kMaxVerifiedPixels));
  job.verifies_strictly = arguments.has("--strict");
  if (job.verifies_strictly && job.verify_pixels == 0) throw InputError("--strict needs --verify");
  if (name_one_file(job.path, job.raw_path)) {
    throw InputError(fmt::format("-o and --raw cannot both go to {}", job.path.string()));
  }
  if (arguments.has("--json") && (is_standard_output(job.path) || is_standard_output(job.raw_path))) {
    throw InputError("--json and a file cannot both go to standard output");
  }
  job.wants_summary = arguments.has("--json") || (job.path.empty() && job.raw_path.empty());
  return job;
}

// Only a scene or picture of our own, read whole, may be written back as the same kind of file.
void check_spares_inputs(const PictureJob& job, const CommandLine& arguments, const Document& document) {
  for (const fs::path& input : further_inputs(arguments, document)) {
    check_spares(job.path, input);
    check_spares(job.raw_path, input);
  }
  if (arguments.operands.empty()) return;
  const fs::path file = arguments.operands.front();
  const bool is_update = document.is_own_scene && document.notes.empty() &&
                         lower_case(file.extension().string()) == lower_case(job.path.extension().string());
  if (!is_update) check_spares(job.path, file);
  check_spares(job.raw_path, file);
}

void check_spares_inputs(const VideoJob& job, const CommandLine& arguments, const Document& document) {
  for (const fs::path& input : further_inputs(arguments, document)) check_spares(job, input);
  for (const std::string& file : arguments.operands) check_spares(job, file);
}

// Returns the limit that the picture had.
std::uint64_t render_picture(const PictureJob& job, const EngineOptions& options, std::optional<Shard> shard,
                             bool json, Console& console) {
  Engine engine(options);
  console.warn(engine.take_warnings(job.scene.precision));
  const PictureReport report = shard ? export_shard(engine, job, *shard, console.progress())
                                     : export_picture(engine, job, console.progress());
  if (json || job.wants_summary) {
    console.print(describe(job, report, engine.backend().device(), console.seconds_since_start(),
                           json ? ReportStyle::Json : ReportStyle::Text));
  }
  if (job.verify_pixels > 0) {
    console.tell(fmt::format("{} of {} pixels agree with direct iteration", report.verdict.agreed,
                             report.verdict.checked));
    if (report.verdict.unjudged > 0)
      console.tell(fmt::format("{} more could not be judged: they are too chaotic", report.verdict.unjudged));
    if (report.verdict.dense > 0) {
      console.tell(
          fmt::format("{} of those checked are chaotic, and were judged together", report.verdict.dense));
    }
    if (job.verifies_strictly && !report.verdict.is_clean())
      throw Failure("--strict: the picture could not be verified");
  }
  return report.iterations;
}

void export_location(PictureJob job, const ViewRequest& request, bool json, Console& console) {
  const fs::path path = std::exchange(job.path, {});
  check_can_save(path, job.scene);
  PictureSettings settings{.size = job.size, .samples = job.samples, .dpi = job.dpi};
  std::optional<std::uint64_t> limit;
  if (json || !job.raw_path.empty() || job.verify_pixels > 0) {
    check_job(job);
    limit = render_picture(job, request.engine, std::nullopt, json, console);
  } else if (!job.scene.iterations && needs_fixed_limit(path)) {
    Engine engine(request.engine);
    Effort effort;
    limit = survey(engine, job.scene, job.size, kSurveySamples, effort, console.progress()).limit;
  }
  if (!job.scene.iterations) settings.iterations = limit;
  console.warn(save_scene(path, job.scene, settings));
}

VideoJob read_video_job(const CommandLine& arguments, ViewRequest& request) {
  VideoJob job;
  job.size = request.size.value_or(job.size);
  if (request.samples > kAutomaticSamples) job.samples = *request.samples;
  job.tour = read_tour(arguments, request, job.size);
  job.shows_zoom = arguments.has("--show-zoom");
  job.encoding = read_encoding(arguments);
  arguments.read("--fps", job.fps, parse_fps);
  arguments.read("--motion-blur", job.shutter, real_number(0, 1));
  arguments.read("--checkpoints", job.checkpoints, one_of<Checkpoints>({"auto", "all", "none"}));
  job.path = required_output(arguments);
  return job;
}

VideoReport make_video(Engine& engine, const VideoJob& job, Console& console) {
  try {
    return export_video(engine, job, console.progress());
  } catch (const InputError&) {
    throw;
  } catch (const std::exception&) {
    const fs::path folder = pieces_folder_for(job.path);
    std::error_code missing;
    if (fs::exists(folder, missing)) {
      console.tell(fmt::format("the same command will carry on from the pieces in {}", folder.string()));
    }
    throw;
  }
}

}  // namespace

void render_command(const CommandLine& arguments, Console& console) {
  const ViewRequest request = read_view_request(arguments);
  PictureJob job = read_picture_job(arguments, request);
  const std::optional<Shard> shard = arguments.get("--shard", parse_shard);
  const bool json = arguments.has("--json");
  console.warn(request.document.notes);
  check_spares_inputs(job, arguments, request.document);
  if (shard) {
    if (arguments.has("--raw") || arguments.has("--channel") || arguments.has("--verify"))
      throw InputError("--shard cannot go with --raw, --channel or --verify");
    job.path = required_output(arguments);
    job.wants_summary = false;
  } else if (is_scene_path(job.path)) {
    return export_location(job, request, json, console);
  } else {
    check_job(job);
  }
  render_picture(job, request.engine, shard, json, console);
}

void video_command(const CommandLine& arguments, Console& console) {
  ViewRequest request = read_view_request(arguments);
  const std::optional<Shard> shard = arguments.get("--shard", parse_shard);
  const VideoJob job = read_video_job(arguments, request);
  if (shard && !job.encoding.sound.empty())
    throw InputError("--sound cannot go with --shard: give it to merge");
  shard ? check_film(job) : check_job(job);
  if (!shard) check_spares_inputs(job, arguments, request.document);
  console.warn(request.document.notes);
  console.warn(Timeline(job.tour).notes());
  Engine engine(request.engine);
  const bool asks_for_doubles = std::ranges::any_of(
      job.tour.stops, [](const TourStop& stop) { return stop.scene.precision == Precision::Double; });
  console.warn(engine.take_warnings(asks_for_doubles ? Precision::Double : Precision::Auto));
  const VideoReport report =
      shard ? export_shard(engine, job, *shard, console.progress()) : make_video(engine, job, console);
  if (arguments.has("--json")) {
    console.print(
        describe(job, report, engine.backend().device(), console.seconds_since_start(), ReportStyle::Json));
  } else if (report.reused_frames > 0) {
    console.tell(fmt::format("resumed from {} of {} frames", report.reused_frames, report.frames));
  }
}

void merge_command(const CommandLine& arguments, Console& console) {
  const MergeJob job{arguments.operands.front(), required_output(arguments), read_jpeg_quality(arguments),
                     read_encoding(arguments)};
  ThreadPool pool(read_engine_options(arguments).threads);
  merge(job, pool, console.progress());
}

}  // namespace mandelscope
