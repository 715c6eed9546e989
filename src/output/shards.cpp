#include "output/shards.hpp"

#include <fmt/format.h>

#include "output/band_file.hpp"
#include "output/film.hpp"
#include "output/manifest.hpp"
#include "output/part_of.hpp"
#include "output/picture_bands.hpp"
#include "output/pieces.hpp"

namespace mandelscope {
namespace {

Planes planes_of_pieces(const PictureJob& job) {
  return Planes::of(job.bit_depth == 16 ? PictureFormat::Exr : PictureFormat::Png8);
}

void merge_job(PictureJob job, int shards, const MergeJob& merge, ThreadPool& pool,
               const Progress& progress) {
  const Planes planes = planes_of_pieces(job);
  job.path = merge.path;
  job.jpeg_quality = merge.jpeg_quality;
  const PictureFormat usual = format_of({.path = job.path});
  if (usual != PictureFormat::Png8 && takes_linear(usual) != planes.linear) {
    throw InputError(fmt::format("{} needs pieces that were rendered with --bit-depth {}", job.path.native(),
                                 planes.linear ? 8 : 16));
  }
  check_job(job);
  const std::vector<Region> bands = cut_into_bands(job.size, planes, shards);
  const Pieces pieces(merge.folder, bands);
  pieces.require_all(shards);
  std::unique_ptr<PictureWriter> writer;
  for (std::size_t index = 0; index < bands.size(); ++index) {
    progress.report("Merging", static_cast<double>(index) / bands.size());
    const Band band = read_band(pieces.files(index).front(), bands[index], planes, pool);
    if (!writer) writer = open_writer(job, band.limit, pool);
    writer->write(band.rows());
  }
  writer->finish();
}

void merge_job(VideoJob job, int shards, const MergeJob& merge, ThreadPool& pool, const Progress& progress) {
  job.path = merge.path;
  job.crf = merge.crf;
  check_job(job);
  const Flight flight(job);
  const std::vector<KeyframePlan> plans = flight.plan_keyframes();
  const Pieces pieces(merge.folder, plans);
  pieces.require_all(shards);
  Film film(job, flight, pool, progress);
  for (std::size_t index = 0; index < plans.size(); ++index) {
    film.add(plans[index], std::make_shared<Keyframe>(read_keyframe(pieces.files(index), plans[index].size)));
  }
  film.finish();
}

}  // namespace

void check_shard(Shard shard) {
  if (shard.count < 1 || shard.count > kMaxShards || shard.index < 0 || shard.index > shard.count) {
    throw InputError(fmt::format("a shard is I/N, with N from 1 to {} and I from 1 to N", kMaxShards));
  }
}

PictureReport export_shard(Engine& engine, const PictureJob& job, Shard shard, const Progress& progress) {
  check_shard(shard);
  check_job(PictureJob{.scene = job.scene, .size = job.size, .samples = job.samples});
  claim_folder(job.path, {job, shard.count});
  const Planes planes = planes_of_pieces(job);
  const std::vector<Region> bands = cut_into_bands(job.size, planes, shard.count);
  const Pieces pieces(job.path, bands);
  const auto save = [&](const Band& band) {
    write_band(pieces.files(band.region.y / bands.front().height).front(), band, engine.pool());
  };
  PictureReport report;
  engine.with_fallback(
      [&] {
        const PicturePlan plan = plan_job(engine, job, planes, report, progress);
        std::vector<Region> missing;
        for (const std::size_t piece : pieces.missing(shard)) missing.push_back(bands[piece]);
        render_bands(engine, job, plan, planes, missing, save, report.effort, progress);
      },
      report.effort.warner());
  return report;
}

VideoReport export_shard(Engine& engine, const VideoJob& job, Shard shard, const Progress& progress) {
  check_shard(shard);
  check_flight(job);
  claim_folder(job.path, {job, shard.count});
  const Flight flight(job);
  const std::vector<KeyframePlan> plans = flight.plan_keyframes();
  const Pieces pieces(job.path, plans);
  VideoReport report{.keyframes = static_cast<int>(plans.size())};
  engine.with_fallback(
      [&] {
        const std::vector<std::size_t> missing = pieces.missing(shard);
        if (missing.empty()) return;
        KeyframeRenderer renderer(engine, job, flight, plans, report.effort, progress);
        Background saving;
        for (std::size_t done = 0; done < missing.size(); ++done) {
          Keyframe keyframe =
              renderer.render(plans[missing[done]], part_of(progress, "Rendering", done, missing.size()));
          saving.start([&, done, keyframe = std::move(keyframe)] {
            write_keyframe(pieces.files(missing[done]), keyframe, job.samples, engine.pool());
          });
        }
        saving.finish();
      },
      report.effort.warner());
  return report;
}

void merge(const MergeJob& job, ThreadPool& pool, const Progress& progress) {
  const Manifest manifest = read_manifest(job.folder);
  std::visit([&](const auto& parts) { merge_job(parts, manifest.shards, job, pool, progress); },
             manifest.job);
}

}  // namespace mandelscope
