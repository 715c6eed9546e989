#include "landscape/landscape.hpp"

#include <fmt/format.h>

#include <bit>
#include <thread>

#include "base/stopwatch.hpp"
#include "devices/gl/gl_backend.hpp"
#include "landscape/ladder.hpp"
#include "landscape/scenery.hpp"
#include "landscape/survey.hpp"
#include "render/eased_contrast.hpp"

namespace mandelscope::landscape {
namespace {

// Rays are placed in floats, which at this size are good to a tenth of a pixel.
constexpr int kTallestPicture = 100'000;
// With fewer texels to a pixel than this, a final picture comes with a warning.
constexpr double kLeastSharpDensity = 0.7;
// The heights of the survey for a view in motion, and of the one for a view at rest.
constexpr int kQuickSurveyRows = 96;
constexpr int kFullSurveyRows = 288;

std::unique_ptr<Terrain> terrain_for(devices::Engine& engine) {
  const gl::Context* context = devices::context_of(engine.backend());
  return context != nullptr ? make_gl_terrain(*context) : make_host_terrain(engine.pool());
}

class LandscapeRendition final : public render::Rendition {
 public:
  explicit LandscapeRendition(devices::Engine& engine)
      : engine_(engine),
        terrain_(terrain_for(engine)),
        store_(engine.backend(), *terrain_),
        quick_survey_(engine, kQuickSurveyRows),
        full_survey_(engine, kFullSurveyRows),
        ladder_(engine.backend().device().is_gpu) {}

  std::size_t max_pixels() const override {
    constexpr std::size_t kMostPixels = 1 << 25;  // their light takes half a gigabyte
    return std::min(engine_.backend().device().max_grid_samples, kMostPixels);
  }

  void begin(const Request& request) override {
    if (request.picture.height > kTallestPicture)
      throw InputError(fmt::format("a landscape can be at most {} pixels high", kTallestPicture));
    const Request last = std::exchange(request_, request);
    scene::Scene& scene = request_.scene;
    scene.extra_channels = {};
    if (scene.landscape.source == scene::HeightSource::Distance)
      scene.extra_channels.add(scene::Channel::Distance);
    const bool is_same_view = scene.view == last.scene.view && request.picture == last.picture;
    const bool is_same_fractal = lattice_ && scene::same_iteration(scene, last.scene);
    const glm::dmat2 axes = lattice_ ? lattice_->axes() : glm::dmat2(0.0);
    if (!lattice_ || !is_same_view) lattice_.emplace(scene.view);
    // A picture must not depend on what was drawn before it.
    const bool is_bound_to_view =
        request.purpose == Purpose::Picture || (task_.recurrence && task_.recurrence->depends_on_picture);
    if (!is_same_fractal || lattice_->axes() != axes || request.purpose != last.purpose ||
        (is_bound_to_view && (!is_same_view || request.samples != last.samples)))
      store_.reset(scene::without_missing(scene::channels_of(scene).set, scene.fractal));
    if (!is_live() && (!is_same_view || request.purpose != last.purpose)) full_survey_.forget();
    if (scene.fractal != last.scene.fractal || scene.iterations != last.scene.iterations ||
        !scene::are_near(scene.view, last.scene.view, request.picture, scene::kRelatedOctaves)) {
      quick_survey_.forget();
      full_survey_.forget();
      eased_.forget();
      report_.detail.reset();
    }
    // If only the time has changed, as under an animated palette, no rough picture is needed.
    const bool has_only_aged = stage_ == Stage::Done && is_same_view && scene == last.scene &&
                               request.purpose == last.purpose && request.seconds != last.seconds;
    stage_ = has_only_aged ? Stage::Finish : is_live() ? Stage::Glance : Stage::Survey;
    pass_.reset();
    shown_ = nullptr;
    order_ = order_ == Pass::Order::Forwards ? Pass::Order::Backwards : Pass::Order::Forwards;
    since_begin_ = {};

    report_.reference_seconds = -survey_reference_seconds();
    samples_before_ = samples_computed();
  }

  bool advance(double seconds, const Progress& progress) override {
    const Stopwatch stopwatch;
    do {
      progress.throw_if_cancelled();
      const Stage stage = stage_;
      step(seconds - stopwatch.seconds(), progress);
      // A new picture in motion is shown at once.
      if (stage == Stage::Glance && shown_ != nullptr) break;
    } while (stage_ != Stage::Done && stopwatch.seconds() < seconds);
    return stage_ == Stage::Done;
  }

  double fraction_done() const override {
    if (stage_ == Stage::Done) return 1;
    if (stage_ < Stage::Sharpen) return 0;
    // Each live pass has about four times the work of the one before.

    const double share = stage_ == Stage::Finish ? 1 : 0.25 / (quality_.divisor * quality_.divisor);
    return share * std::lerp(is_live() ? 0.25 : 0, 1, pass_ ? pass_->fraction_done(tiles_done_) : 0);
  }

  Drawn draw() override {
    if (shown_ == nullptr) return {};
    shown_->canvas->clear();
    shown_->sheet->add_to(*shown_->canvas, {.look = request_.scene.look,
                                            .picture_height = 1.0 * shown_->picture.height,
                                            .scatter = {0, shown_->region.x, shown_->region.y},
                                            .picture_width = 1.0 * shown_->picture.width});
    return {shown_->canvas.get(), shown_->region.size()};
  }

  render::RenditionReport report() override {
    render::RenditionReport report = report_;
    report.reference_seconds += survey_reference_seconds();
    report.samples = samples_computed() - samples_before_;
    return report;
  }

  std::vector<double> values(scene::Channel channel) override {
    throw InputError(fmt::format("a landscape has no raw {}; draw the view with no tilt for that",
                                 scene::name_of(channel)));
  }

 private:
  // A live picture goes through all of these, and any other from Survey straight to Finish.
  enum class Stage {
    Glance,   // one picture within the ladder's budget, from whatever tiles there are by then
    Fill,     // the same again, until it has all its tiles
    Survey,   // for the final limit and contrast
    Settle,   // rough pictures, while the contrast eases to that
    Sharpen,  // larger ones
    Finish,
    Done,
  };

  // Where a pass draws.
  struct Target {
    Size picture;
    Region region;
    std::unique_ptr<LightSheet> sheet;
    std::unique_ptr<render::Canvas> canvas;
  };

  bool is_live() const { return request_.purpose == Purpose::Live; }
  double survey_reference_seconds() const {
    return quick_survey_.reference_seconds() + full_survey_.reference_seconds();
  }
  std::uint64_t samples_computed() const {
    return store_.samples_computed() + quick_survey_.samples_computed() + full_survey_.samples_computed();
  }

  void step(double seconds, const Progress& progress) {
    switch (stage_) {
      case Stage::Glance:
        return glance(progress);
      case Stage::Fill:
        return fill(seconds, progress);
      case Stage::Survey:
        return survey(seconds, progress);
      case Stage::Settle:
        return settle(seconds, progress);
      case Stage::Sharpen:
      case Stage::Finish:
        return sharpen(seconds, progress);
      case Stage::Done:
        return;
    }
  }

  void glance(const Progress& progress) {
    constexpr double kShareForSurvey = 0.15;
    const Stopwatch stopwatch;
    const double budget = ladder_.budget_seconds();
    if (!pass_) {
      // After a jump the ground's orbit comes first, as it serves the survey too.
      if (!quick_survey_.findings()) start_rough_pass(progress);
      const auto before = quick_survey_.findings() ? quick_survey_.findings()->statistics : nullptr;
      quick_survey_.advance(request_.scene, request_.picture, true, kShareForSurvey * budget, progress);
      pass_.reset();
      if (!quick_survey_.findings()) return;
      if (quick_survey_.findings()->statistics != before) seek_detail();
      adopt(*quick_survey_.findings());
      eased_.follow(request_.scene.look, *report_.statistics, std::exchange(since_eased_, {}).seconds());
      report_.contrast = scene::recorded_contrast(request_.scene).value_or(eased_.current());
      start_rough_pass(progress);
    }
    if (draw_roughly(budget - ladder_.drawing_seconds() - stopwatch.seconds(), progress))
      stage_ = Stage::Fill;
  }

  void fill(double seconds, const Progress& progress) {
    constexpr double kLeastSeconds = 0.03;  // from one picture to the next
    constexpr double kWorkPerPicture = 3;   // tiles get this many times as long as drawing takes
    if (!was_lacking_) {
      stage_ = Stage::Survey;
      return;
    }
    if (!pass_) start_rough_pass(progress);
    const bool is_due =
        since_shown_.seconds() > std::max(kLeastSeconds, kWorkPerPicture * ladder_.drawing_seconds());
    if (compute_tiles(0, seconds, progress) || is_due) draw_roughly(is_due ? 0 : kLeastSeconds, progress);
  }

  void survey(double seconds, const Progress& progress) {
    const scene::Scene& scene = request_.scene;
    const std::optional<scene::Contrast> recorded = scene::recorded_contrast(scene);
    if (!is_live() && recorded && scene.iterations) {
      limit_ = *scene.iterations;
      report_.contrast = *recorded;
      stage_ = Stage::Finish;
      return;
    }
    if (!is_live() && !pass_) {
      limit_ = scene.iterations.value_or(0);
      start_pass(final_quality(request_), progress);  // for its orbit
    }
    if (!full_survey_.advance(scene, request_.picture, false, seconds, progress)) return;
    pass_.reset();
    adopt(*full_survey_.findings());
    final_contrast_ = colour::contrast_of(scene, *report_.statistics);
    unsettled_contrast_ = report_.contrast;
    since_settling_ = {};
    if (!is_live()) report_.contrast = final_contrast_;
    stage_ = is_live() ? Stage::Settle : Stage::Finish;
  }

  void settle(double seconds, const Progress& progress) {
    constexpr double kSettleSeconds = 0.25;
    constexpr double kFrameSeconds = 1.0 / 60;
    // Between the steps of a drag a sharper picture would only flicker.
    constexpr double kRestSeconds = 0.06;
    const bool is_settled = report_.contrast == final_contrast_;
    const double wait =
        is_settled ? kRestSeconds - since_begin_.seconds() : kFrameSeconds - since_shown_.seconds();
    if (wait > 0) return std::this_thread::sleep_for(std::chrono::duration<double>(std::min(wait, seconds)));
    if (is_settled) return go_on_from(ladder_.quality());
    const double left = std::max(0.0, 1 - since_settling_.seconds() / kSettleSeconds);
    report_.contrast = colour::blend(unsettled_contrast_, final_contrast_, 1 - left * left);
    eased_.set(report_.contrast);
    start_rough_pass(progress);
    draw_roughly(0, progress);
  }

  void go_on_from(Quality quality) {
    const std::optional<Quality> sharper = QualityLadder::sharper_than(quality, final_quality(request_));
    quality_ = sharper.value_or(quality);
    stage_ = sharper ? Stage::Sharpen : Stage::Finish;
    pass_.reset();
  }

  void sharpen(double seconds, const Progress& progress) {
    if (!pass_) start_pass(stage_ == Stage::Finish ? final_quality(request_) : quality_, progress);
    if (!is_built_) {
      if (compute_tiles(task_.limit, seconds, progress)) build();
      return;
    }
    cast(seconds);
    if (!pass_->is_done()) return;
    shown_ = target_;
    if (stage_ == Stage::Sharpen) return go_on_from(quality_);
    stage_ = Stage::Done;
  }

  void adopt(const Survey::Findings& findings) {
    // An automatic limit is rounded up to a power of two, so that a slight change does not make every tile
    // out of date.
    limit_ = request_.scene.iterations.value_or(std::bit_ceil(findings.limit));
    report_.statistics = findings.statistics;
  }

  void seek_detail() {
    constexpr double kDetailSeconds = 0.2;
    if (!request_.focus || (since_detail_ && since_detail_->seconds() < kDetailSeconds)) return;
    since_detail_.emplace();
    report_.detail =
        quick_survey_.detail_near(scene::point_at(request_.scene.view, request_.picture, *request_.focus));
  }

  void start_rough_pass(const Progress& progress) {
    start_pass(ladder_.quality(), progress, render::Planner::Fit::Rough);
  }

  void start_pass(Quality quality, const Progress& progress,
                  render::Planner::Fit fit = render::Planner::Fit::Exact) {
    pass_.reset();
    target_ = &target_for(quality.divisor);
    const bool is_final = !is_live() || stage_ == Stage::Finish;
    if (is_final)
      quality = with_room(quality, request_.scene, *lattice_, target_->picture, store_.most_tiles());
    Pass pass(request_.scene, *lattice_, target_->picture, target_->region, quality, store_.most_tiles(),
              order_);
    const render::Planner& planner = engine_.planner();
    const render::Framing framing = render::Framing::whole(pass.finest_picture());
    const render::IterationLimit limit{request_.scene.iterations.value_or(limit_),
                                       !request_.scene.iterations};
    const Stopwatch planning;
    std::optional<render::Task> task =
        planner.plan_if_ready(request_.scene, framing, limit, render::Planner::Fit::Exact);
    const bool is_exact = task.has_value();
    if (!task && fit == render::Planner::Fit::Rough)
      task = planner.plan_if_ready(request_.scene, framing, limit, fit);
    is_task_rough_ = task && !is_exact;
    task_ = task ? *task : planner.plan(request_.scene, framing, limit, progress);
    report_.reference_seconds += planning.seconds();
    report_.method = task_.method;
    report_.limit = task_.limit;
    report_.warning = task_.warning;
    if (is_final && quality.density < kLeastSharpDensity && report_.warning.empty())
      report_.warning =
          fmt::format("at this tilt the ground has only the detail of a picture {:.0f} pixels high",
                      quality.density * target_->picture.height);
    pass_ = std::move(pass);
    is_built_ = false;
  }

  Target& target_for(double divisor) {
    const auto divided = [&](int length) { return static_cast<int>(std::ceil(length / divisor)); };
    Size picture = request_.picture;
    Region region = request_.region;
    if (divisor > 1) {
      // At least as wide in proportion, so that the same view covers the screen.
      const int height = divided(picture.height);
      const auto scaled = [&](int length) {
        return static_cast<int>(
            divide_rounding_up<std::int64_t>(std::int64_t{length} * height, request_.picture.height));
      };
      picture = {scaled(picture.width), height};
      region = {scaled(region.x), scaled(region.y), scaled(region.width), scaled(region.height)};
    }
    Target& target = targets_[divisor];
    if (!target.canvas || target.region.size() != region.size()) {
      target = {};
      target.sheet = terrain_->make_sheet(region.size());
      target.canvas = engine_.backend().make_canvas(region.size());
    }
    target.picture = picture;
    target.region = region;
    return target;
  }

  // Computes the tiles of the present piece. True once it has them all.
  bool compute_tiles(std::uint64_t wanted_limit, double seconds, const Progress& progress) {
    Atlas& atlas = pass_->atlas();
    std::size_t lacking = store_.find(atlas, pass_->pyramid(), wanted_limit);
    if (lacking > 0 && seconds > 0) {
      store_.compute(atlas, {*lattice_, pass_->pyramid(), task_, is_task_rough_}, wanted_limit, seconds,
                     progress);
      lacking = store_.find(atlas, pass_->pyramid(), wanted_limit);
    }
    tiles_done_ = 1 - static_cast<double>(lacking) / static_cast<double>(atlas.tiles.size() + 1);
    return lacking == 0;
  }

  // Computes tiles for that long, and then draws the whole pass. False if the coarsest tiles have yet to
  // come.
  bool draw_roughly(double tile_seconds, const Progress& progress) {
    constexpr double kLeastTileSeconds = 0.001;
    constexpr double kVolleySeconds = 0.03;
    const Stopwatch total;
    double drawing_seconds = 0;
    was_lacking_ = false;
    while (!pass_->is_done()) {
      const double left = tile_seconds + drawing_seconds - total.seconds();
      was_lacking_ |= !compute_tiles(0, std::max(left, kLeastTileSeconds), progress);
      const Atlas& atlas = pass_->atlas();
      if (std::ranges::any_of(atlas.tiles, [](const Tile& tile) { return tile.kept < 0 && tile.parent < 0; }))
        return false;
      const Stopwatch stopwatch;
      build();
      while (is_built_) cast(kVolleySeconds);
      drawing_seconds += stopwatch.seconds();
    }
    ladder_.learn(drawing_seconds);
    pass_.reset();
    shown_ = target_;
    since_shown_ = {};
    return true;
  }

  void build() {
    const scene::Scene& scene = request_.scene;
    // A tile's samples are all final, whatever its limit was.
    terrain_->build(pass_->atlas(), pass_->scenery(), profile_of(scene, pass_->scenery(), report_.contrast),
                    {.look = ground_look(scene, *lattice_),
                     .contrast = report_.contrast,
                     .limit = 0,
                     .picture_height = 2,
                     .seconds = request_.seconds});
    is_built_ = true;
  }

  void cast(double seconds) {
    constexpr double kLeastSeconds = 0.004;
    constexpr double kMostSeconds = 0.04;
    // The dearest rays, at the horizon, come straight after the cheapest, and must not trip a watchdog.
    constexpr double kMostRays = 1 << 21;
    const Volley volley = pass_->next_volley(
        std::min(kMostRays, rays_per_second_ * std::clamp(seconds, kLeastSeconds, kMostSeconds)));
    const Stopwatch stopwatch;
    terrain_->cast(volley, *target_->sheet);
    // Sky is far quicker than ground, so the rate rises only slowly.
    const double rate = 1.0 * volley.width * volley.height / (stopwatch.seconds() + 1e-6);
    rays_per_second_ = std::clamp(rate, rays_per_second_ / 4, 1.5 * rays_per_second_);
    if (pass_->is_at_start_of_piece()) is_built_ = false;
  }

  devices::Engine& engine_;
  std::unique_ptr<Terrain> terrain_;
  TileStore store_;
  Survey quick_survey_;
  Survey full_survey_;
  QualityLadder ladder_;
  render::EasedContrast eased_;
  std::map<double, Target> targets_;                                        // by divisor
  double rays_per_second_ = engine_.backend().device().is_gpu ? 2e7 : 1e6;  // a first guess

  Request request_;
  std::optional<Lattice> lattice_;
  Stage stage_ = Stage::Done;
  std::uint64_t limit_ = 0;
  scene::Contrast unsettled_contrast_;
  scene::Contrast final_contrast_;
  render::RenditionReport report_;
  std::uint64_t samples_before_ = 0;
  Stopwatch since_begin_;
  Stopwatch since_shown_;
  Stopwatch since_eased_;
  Stopwatch since_settling_;
  std::optional<Stopwatch> since_detail_;

  Quality quality_;  // of the stage Sharpen
  Pass::Order order_ = Pass::Order::Backwards;
  std::optional<Pass> pass_;
  render::Task task_;
  bool is_task_rough_ = false;
  bool is_built_ = false;     // the present piece's terrain
  bool was_lacking_ = false;  // whether the last rough picture lacked tiles
  double tiles_done_ = 0;
  Target* target_ = nullptr;
  Target* shown_ = nullptr;
};

}  // namespace

std::unique_ptr<render::Rendition> make_landscape(devices::Engine& engine) {
  return std::make_unique<LandscapeRendition>(engine);
}

}  // namespace mandelscope::landscape
