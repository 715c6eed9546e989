#include "buddhabrot/buddhabrot.hpp"

#include <fmt/format.h>

#include "base/stopwatch.hpp"
#include "buddhabrot/darkroom.hpp"
#include "platform/machine.hpp"
#include "scene/sample_count.hpp"

namespace mandelscope::buddhabrot {
namespace {

using render::Rendition;

// Counting ends at this noise or at this effort, whichever comes first.
struct Goal {
  double noise = 0;
  double effort = 0;

  bool operator==(const Goal&) const = default;
};

// The steps of orbits that one sample per pixel buys. Most GPUs are a laptop's, and not far ahead of its CPU.
double effort_per_sample(bool is_gpu) {
  return is_gpu ? 0x1p13 : 0x1p12;
}

Goal goal_of(const Rendition::Request& request, bool is_gpu) {
  constexpr double kGoodNoise = 0.01;
  constexpr double kRawNoise = 0.005;
  // Under automatic samples, a poster gets the effort of no more pixels than this.
  constexpr double kMostPixels = 0x1p25;
  // Raw values are wanted for their digits, and get the effort of this many at least.
  constexpr double kLeastPixels = 0x1p19;
  // Bounds the effort for a given noise. Only a band that is all but empty needs so many samples per pixel.
  constexpr double kEndlessSamples = 0x1p16;
  const auto pixels = static_cast<double>(request.picture.area());
  const double unit = effort_per_sample(is_gpu);
  if (const std::optional<double> noise = request.scene.buddhabrot->noise)
    return {*noise, unit * kEndlessSamples * std::max(pixels, kLeastPixels)};
  if (request.samples != scene::kAutomaticSamples)
    return {scene::Buddhabrot::kLeastNoise, unit * request.samples * pixels};
  constexpr double kPictureSamples = 8;
  const double live_samples = is_gpu ? 64 : 16;  // the window goes on for longer, since nobody waits for it
  const double samples = request.purpose == Rendition::Purpose::Live ? live_samples : kPictureSamples;
  if (request.scene.extra_channels.has(scene::Channel::Density))
    return {kRawNoise, unit * samples * std::clamp(pixels, kLeastPixels, kMostPixels)};
  return {kGoodNoise, unit * samples * std::min(pixels, kMostPixels)};
}

bool holds(Region outer, Region inner) {
  return inner.x >= outer.x && inner.y >= outer.y && inner.x + inner.width <= outer.x + outer.width &&
         inner.y + inner.height <= outer.y + outer.height;
}

// The most cells that a slab may have. A GPU also needs room for the light of a region. A larger picture
// takes several slabs, and each counts all orbits again.
std::size_t most_cells(const render::DeviceInfo& device) {
  constexpr std::size_t kMostOnGpu = std::size_t{1} << 25;
  constexpr std::size_t kMostOnCpu = std::size_t{1} << 28;
  if (device.backend != render::BackendKind::Cpu) return std::min(device.max_grid_samples, kMostOnGpu);
  constexpr std::size_t kPartsOfMemory = 8;  // the cells may take one
  return std::clamp(physical_memory_bytes() / kPartsOfMemory / sizeof(Cell), kMostOnGpu, kMostOnCpu);
}

class BuddhabrotRendition final : public Rendition {
 public:
  explicit BuddhabrotRendition(devices::Engine& engine)
      : backend_(engine.backend()),
        density_(backend_, engine.pool()),
        most_cells_(most_cells(backend_.device())) {}

  // A quarter of the cells is left for the region's apron.
  std::size_t max_pixels() const override { return std::min<std::size_t>(most_cells_ / 4 * 3, 1 << 24); }

  void begin(const Request& request) override {
    const Subject subject(request.scene, request.picture, backend_);
    const Goal goal = goal_of(request, backend_.device().is_gpu);
    const Region needed = with_apron(request.region, request.picture);
    // A picture's counts must be those of the first round that meets its own goal.
    const bool may_go_on = request.purpose == Purpose::Live ||
                           (request_ && request_->purpose != Purpose::Live && goal == goal_ &&
                            request.scene.buddhabrot->colouring == settings().colouring);
    if (!request_ || !may_go_on || subject != density_.subject() || !holds(density_.slab(), needed)) {
      request_.reset();
      density_.begin(subject, slab_for(needed, request.picture));
    }
    request_ = request;
    goal_ = goal;
    earlier_effort_ = density_.state().effort;
    contrast_.reset();
    drawn_effort_.reset();
  }

  bool advance(double seconds, const Progress& progress) override {
    // Short enough for a prompt cancel.
    constexpr double kSliceSeconds = 0.03;
    const Stopwatch stopwatch;
    while (!is_final()) {
      progress.throw_if_cancelled();
      if (density_.advance(std::min(seconds - stopwatch.seconds(), kSliceSeconds))) contrast_.reset();
      if (stopwatch.seconds() >= seconds) break;
    }
    return is_final();
  }

  double fraction_done() const override {
    if (is_final()) return 1;
    const double noise = noise_of(density_.state(), settings()).value_or(1);
    return std::min(std::max(density_.state().effort / goal_.effort, std::pow(goal_.noise / noise, 2)), 0.99);
  }

  Drawn draw() override {
    // The canvas is drawn again only once the effort has grown by this factor. Less would hardly show.
    constexpr double kVisibleGain = 1.2;
    const Density::State& state = density_.state();
    if (state.rounds == 0) return {};
    if (drawn_effort_ &&
        (is_final() ? state.effort == *drawn_effort_ : state.effort < kVisibleGain * *drawn_effort_))
      return {canvas_.get(), canvas_size_};

    const int shrink = present_shrink();
    const Region region = request_->region;
    if (const Size size = shrunk(region.size(), shrink); !canvas_ || size != canvas_size_) {
      canvas_.reset();
      canvas_ = backend_.make_canvas(size);
      canvas_size_ = size;
    }
    canvas_->clear();
    develop(density_, settings(), region, shrink,
            {.look = request_->scene.look,
             .contrast = contrast(),
             .picture_height = static_cast<double>(request_->picture.height) / shrink,
             .scatter = {0, region.x / shrink, region.y / shrink},
             .picture_width = static_cast<double>(request_->picture.width) / shrink},
            *canvas_);
    drawn_effort_ = state.effort;
    return {canvas_.get(), canvas_size_};
  }

  render::RenditionReport report() override {
    const Subject& subject = density_.subject();
    const Density::State& state = density_.state();
    render::RenditionReport report{
        .method = subject.orbits.type == routine::NumberType::Float ? render::Method::PlainFloat
                                                                    : render::Method::PlainDouble,
        .limit = subject.orbits.limits.back(),
        .warning = subject.warning,
        .noise = noise_of(state, settings()),
        .samples = static_cast<std::uint64_t>((state.effort - earlier_effort_) /
                                              effort_per_sample(backend_.device().is_gpu))};
    if (request_->purpose == Purpose::Live &&
        request_->scene.view.zoom.to_double() >= scene::Buddhabrot::kMaxZoom)
      report.warning =
          fmt::format("a Buddhabrot goes no deeper than zoom {:.0f}", scene::Buddhabrot::kMaxZoom);
    if (state.rounds == 0) return report;
    report.contrast = contrast();
    if (const auto knot = request_->focus ? find_knot(density_, *request_->focus) : std::nullopt)
      report.detail = scene::point_at(request_->scene.view, request_->picture, *knot);
    if (!is_final()) return report;
    if (report.contrast == scene::Contrast()) {
      report.warning = fmt::format("no {} orbit was found that passes through this view",
                                   subject.orbits.are_bounded ? "bounded" : "escaping");
    } else if (settings().noise && report.noise > settings().noise) {
      report.warning =
          fmt::format("the noise is still {:.2g}%, and falls too slowly to wait for", 100 * *report.noise);
    }
    return report;
  }

  std::vector<double> values(scene::Channel channel) override {
    if (channel != scene::Channel::Density)
      throw InputError(
          fmt::format("a Buddhabrot has no {}: its only channel is density", scene::name_of(channel)));
    const std::span<const Cell> cells = density_.counter().cells();
    const Region slab = density_.slab();
    const Region region = request_->region;
    std::vector<double> densities;
    densities.reserve(region.size().area());
    for (std::size_t y = region.y - slab.y; densities.size() < region.size().area(); ++y) {
      for (const Cell& cell : cells.subspan(y * slab.width + (region.x - slab.x), region.width))
        densities.push_back(cell.total() * density_.state().density_per_count);
    }
    return densities;
  }

 private:
  const scene::Buddhabrot& settings() const { return *request_->scene.buddhabrot; }

  // The slab for a region: whole rows from its top down, as many as fit.
  Region slab_for(Region needed, Size picture) const {
    const auto rows =
        static_cast<int>(std::min<std::size_t>(most_cells_ / picture.width, picture.height - needed.y));
    return rows >= needed.height ? Region{0, needed.y, picture.width, rows} : needed;
  }

  bool is_final() const {
    // The noise of the first few rounds is itself unsure, and a faint view may have shown nothing in them.
    constexpr int kLeastRounds = 8;
    constexpr int kRoundsForNothing = 16;
    const Density::State& state = density_.state();
    if (state.rounds == 0) return false;
    if (state.effort >= goal_.effort || state.is_nearly_full) return true;
    const std::optional<double> noise = noise_of(state, settings());
    return noise ? state.rounds >= kLeastRounds && *noise <= goal_.noise : state.rounds >= kRoundsForNothing;
  }

  // The factor by which a live picture is shrunk while it is noisy, since blur looks better than grain.
  int present_shrink() const {
    constexpr double kBearableNoise = 0.2;
    constexpr double kMostShrink = 12;
    if (request_->purpose != Purpose::Live || is_final()) return 1;
    const double noise = std::min(noise_of(density_.state(), settings()).value_or(1), 0.99);
    // The measure of noise stops at 1, where most pixels have no hit.
    return static_cast<int>(
        std::min(std::ceil(noise / std::sqrt(1 - noise * noise) / kBearableNoise + 1e-9), kMostShrink));
  }

  const scene::Contrast& contrast() {
    if (contrast_) return *contrast_;
    const std::optional<scene::Contrast> recorded = scene::recorded_contrast(request_->scene);
    contrast_ =
        recorded && request_->purpose != Purpose::Frame ? *recorded : measure_contrast(density_, settings());
    // A frame's counts may all be off by a few per cent, which would flicker.
    if (recorded && request_->purpose == Purpose::Frame) contrast_ = with_means_of(*recorded, *contrast_);
    return *contrast_;
  }

  render::Backend& backend_;
  Density density_;
  std::size_t most_cells_;
  std::optional<Request> request_;
  Goal goal_;
  double earlier_effort_ = 0;  // before this request
  std::optional<scene::Contrast> contrast_;
  std::unique_ptr<render::Canvas> canvas_;
  Size canvas_size_;
  std::optional<double> drawn_effort_;  // when the canvas was drawn, if that was for this request
};

}  // namespace

std::unique_ptr<Rendition> make_buddhabrot(devices::Engine& engine) {
  return std::make_unique<BuddhabrotRendition>(engine);
}

}  // namespace mandelscope::buddhabrot
