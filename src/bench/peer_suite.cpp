#include <fmt/format.h>

#include <cmath>

#include "bench/suites.hpp"
#include "formats/save.hpp"
#include "platform/folders.hpp"
#include "platform/machine.hpp"
#include "platform/process.hpp"

namespace mandelscope::bench {
namespace {

// The CPU seconds of a whole command that must leave a picture of more than a few kilobytes in its folder:
// Fraktaler 3 can draw nothing and still report success.
double cpu_seconds_of(const std::vector<std::string>& command, const Progress& progress) {
  constexpr std::uintmax_t kLeastPictureBytes = 4096;
  const TemporaryFolder folder;
  const ProcessResult result = run_program(command, {.folder = folder.path()}, progress.stop);
  const auto is_picture = [](const std::filesystem::directory_entry& file) {
    return file.path().extension() == ".exr" && file.file_size() > kLeastPictureBytes;
  };
  if (result.status != 0 ||
      std::ranges::none_of(std::filesystem::directory_iterator(folder.path()), is_picture)) {
    throw Failure(
        fmt::format("{} made no picture (status {}): {}", command.front(), result.status, result.errors));
  }
  return result.used.cpu_seconds;
}

// Fraktaler 3 times its number types and keeps the result as "wisdom". Without that, it takes one that is
// six times slower on the deepest scenes.
void let_it_tune_itself(const std::string& fraktaler, const std::string& wisdom, const Progress& progress) {
  for (const char* step : {"--generate-wisdom", "--benchmark-wisdom"}) {
    const ProcessResult result = run_program({fraktaler, step, "-q", "-w", wisdom}, {}, progress.stop);
    if (result.status != 0) {
      throw Failure(
          fmt::format("{} {} failed (status {}): {}", fraktaler, step, result.status, result.errors));
    }
  }
}

}  // namespace

Table peer_suite(const BenchOptions& options, const Progress& progress) {
  if (!options.fraktaler) throw InputError("the suite peer needs --fraktaler PATH");
  const std::string fraktaler = std::filesystem::absolute(*options.fraktaler).string();
  const Size size = options.size.value_or(Size{1280, 720});
  Table table{"peer",
              fmt::format("CPU seconds of the whole command, to a {}x{} OpenEXR file with one sample a pixel",
                          size.width, size.height),
              {"scene", "fraktaler_seconds", "seconds", "speedup"}};
  const TemporaryFolder folder;
  const std::string ours_path = (folder / "scene.mandelscope").string();
  const std::string their_path = (folder / "scene.f3.toml").string();
  const std::string wisdom = (folder / "wisdom.toml").string();
  const std::vector<NamedScene> scenes = deep_scenes(options);
  let_it_tune_itself(fraktaler, wisdom, progress);
  double sum_of_logs = 0;
  for (auto [name, scene] : scenes) {
    if (!scene.iterations) {
      devices::Engine engine({.backend = render::BackendKind::Cpu});
      scene.iterations =
          engine.render(scene, render::Framing::whole(size), *make_bench_grid(engine, size), progress)
              .task.limit;
    }
    for (const std::string& path : {ours_path, their_path})
      formats::save_scene(path, scene, {.size = size, .samples = 1});
    const double theirs = cpu_seconds_of({fraktaler, "-b", "-P", "-q", "-w", wisdom, their_path}, progress);
    const double ours = cpu_seconds_of(
        {own_program().string(), "render", ours_path, "--backend", "cpu", "-o", "out.exr"}, progress);
    table.rows.push_back({name, theirs, ours, theirs / ours});
    sum_of_logs += std::log(theirs / ours);
  }
  table.rows.push_back(
      {"geometric mean", {}, {}, std::exp(sum_of_logs / static_cast<double>(table.rows.size()))});
  return table;
}

}  // namespace mandelscope::bench
