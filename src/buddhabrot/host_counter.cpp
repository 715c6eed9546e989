// The chains on the CPU. Each worker has a row of lanes, and gives a lane the next chain once its own is
// done.
#include <atomic>
#include <utility>
#include <variant>

#include "base/recently_used.hpp"
#include "base/stopwatch.hpp"
#include "buddhabrot/counter.hpp"
#include "colour/paint/glsl.hpp"
#include "devices/cpu/formula_lanes.hpp"
#include "platform/machine.hpp"
// Last, for its macros.
#include "buddhabrot/shared_text.hpp"

namespace mandelscope::buddhabrot {
namespace {

using devices::for_each_lane;
using devices::LaneMask;
using routine::kLanes;

// What the workers of a stage share.
struct HostStage {
  std::shared_ptr<const Walk> walk;
  Rules rules{};
  std::vector<Cell> cells;
  std::vector<Cell> gauges;
  std::vector<Pick> picks;
  std::atomic<std::size_t> next_chain = 0;
};

void add_atomically(Cell& cell, std::size_t band, std::uint64_t amount) {
  const std::uint64_t before =
      std::atomic_ref(cell.words[band]).fetch_add(static_cast<uint>(amount), std::memory_order_relaxed);
  if (const auto carries = static_cast<uint>((before + amount) >> 32); carries != 0)
    std::atomic_ref(cell.words[BANDS]).fetch_add(carries << (band * CARRY_BITS), std::memory_order_relaxed);
}

// Adds one worker's hits to cells that all workers share. They are all there after `flush`.
class Adder {
 public:
  explicit Adder(std::span<Cell> cells)
      : cells_(cells), own_(cells.size() <= kMostOwnCells ? cells.size() * BANDS : 0) {}

  void add(uint cell, uint band, uint amount) {
    if (!own_.empty()) {
      own_[cell * BANDS + band] += amount;
      return;
    }
    __builtin_prefetch(&cells_[cell], 1);
    settle(std::exchange(waiting_[added_++ % waiting_.size()], {cell, band, amount}));
  }

  void flush() {
    for (Addition& each : waiting_) settle(std::exchange(each, {}));
    for (std::size_t index = 0; index < own_.size(); ++index) {
      if (own_[index] != 0)
        add_atomically(cells_[index / BANDS], index % BANDS, std::exchange(own_[index], 0));
    }
  }

 private:
  // Cores would contend for a picture of up to this many cells, so each counts in a copy of its own.
  static constexpr std::size_t kMostOwnCells = 1 << 16;

  // Any other cell is seldom in the cache, so it is fetched some hits before it is added to.
  struct Addition {
    uint cell = 0;
    uint band = 0;
    uint amount = 0;
  };

  void settle(const Addition& addition) {
    if (addition.amount != 0) add_atomically(cells_[addition.cell], addition.band, addition.amount);
  }

  std::span<Cell> cells_;
  std::vector<std::uint64_t> own_;
  std::array<Addition, 32> waiting_{};
  std::size_t added_ = 0;
};

class AnyWorker {
 public:
  virtual ~AnyWorker() = default;

  // True once it has no chain left.
  virtual bool run(const Stopwatch& stopwatch, double seconds) = 0;
};

#define RULE(index) rules_[index]
#define RULE_FLOAT(index) float_rules_[index]
#define RULE_UINT(index) whole_rules_[index]
#define IS_UNIFORM kKind.is_uniform
#define NARROWS kKind.narrows

template <typename real, StageKind kKind>
class Worker final : public AnyWorker, SharedText {
 public:
  Worker(HostStage& stage, std::shared_ptr<const routine::LaneMachine<real>> machine)
      : stage_(stage),
        machine_(std::move(machine)),
        state_(stage.walk->state_words),
        own_(WALK_OWN_WORDS),
        results_(stage.walk->points() * WALK_POINT_WORDS),
        scratch_(machine_->scratch_rows()),
        banks_{.state = state_.data(), .next = state_.data(), .own = own_.data(), .result = results_.data()} {
    std::ranges::copy(stage.rules, rules_.begin());
    std::ranges::copy(stage.rules, float_rules_.begin());
    std::ranges::transform(stage.rules, whole_rules_.begin(),
                           [](double rule) { return static_cast<uint>(std::clamp(rule, 0.0, 0x1p31)); });
    banks_.of(routine::Bank::View) = stage.rules.data();
  }

  bool run(const Stopwatch& stopwatch, double seconds) override {
    constexpr int kWalksPerClockRead = 32;
    const routine::FlushedDenormals flushed;
    for_each_lane(~busy_, [&](std::size_t lane) { admit(lane); });
    do {
      for (int walks = 0; walks < kWalksPerClockRead && busy_ != 0; ++walks) walk();
    } while (busy_ != 0 && stopwatch.seconds() < seconds);
    cells_.flush();
    gauges_.flush();
    return busy_ == 0;
  }

 private:
  void add_to_cell(int /*unused*/, uint cell, uint band, uint amount) { cells_.add(cell, band, amount); }
  void add_to_gauge(int /*unused*/, uint cell, uint band, uint amount) { gauges_.add(cell, band, amount); }

#include "buddhabrot/chain.h"

  void admit(std::size_t lane) {
    busy_ &= ~(LaneMask{1} << lane);
    const std::size_t index = stage_.next_chain.fetch_add(1, std::memory_order_relaxed);
    if (index >= stage_.picks.size()) return;
    busy_ |= LaneMask{1} << lane;
    indices_[lane] = index;
    const glm::dvec2 point = stage_.picks[index].point;
    chains_[lane] = started(0, {.pick_re = static_cast<real>(point.x), .pick_im = static_cast<real>(point.y)},
                            static_cast<uint>(index));
    follow(lane, chains_[lane]);
  }

  void follow(std::size_t lane, const Chain& chain) {
    own_[WALK_RE][lane] = chain.walk_re;
    own_[WALK_IM][lane] = chain.walk_im;
    own_[WALK_STOP][lane] = chain.last_step;
    own_[WALK_WEIGHT][lane] = chain.weight;
    state_[WALK_STEPS][lane] = chain.first_step;
  }

  void plot_hits(std::size_t lane, real steps_before) {
    const Chain& chain = chains_[lane];
    const auto steps = static_cast<int>(state_[WALK_STEPS][lane] - steps_before);
    // Gathered first, since a branch on each step would often be mispredicted.
    std::uint64_t hits = 0;
    for (int step = 0; step < steps; ++step)
      hits |= std::uint64_t{results_[step * WALK_POINT_WORDS][lane] < WALK_MISS} << step;
    for (; hits != 0; hits &= hits - 1) {
      const int step = std::countr_zero(hits);
      const routine::Row<real>* point = &results_[step * WALK_POINT_WORDS];
      plot(0, chain, point[0][lane], point[1][lane],
           static_cast<float>(steps_before) + static_cast<float>(step + 1));
    }
  }

  void finish_walk(std::size_t lane) {
    const auto word = [&](int index) { return static_cast<float>(state_[index][lane]); };
    Chain& chain = chains_[lane];
    chain =
        after_walk(0, chain,
                   {state_[WALK_HIT_RE][lane], state_[WALK_HIT_IM][lane], word(WALK_STEPS), word(WALK_HITS),
                    word(WALK_INNER_HITS), word(WALK_SLOPE), word(WALK_HITS_END), word(WALK_PERIOD)});
    if (chain.task != TASK_DONE) return follow(lane, chain);
    stage_.picks[indices_[lane]] = {{chain.pick_re, chain.pick_im}, chain.pick_weight};
    admit(lane);
  }

  void walk() {
    const routine::Row<real> steps_before = state_[WALK_STEPS];
    routine::Flags flags{};
    machine_->run(banks_, kLanes, flags, scratch_.data());
    for (LaneMask lanes = NARROWS ? 0 : flags[WALK_PLOTS] & busy_; lanes != 0; lanes &= lanes - 1)
      plot_hits(std::countr_zero(lanes), steps_before[std::countr_zero(lanes)]);
    for (LaneMask lanes = flags[WALK_HAS_ENDED] & busy_; lanes != 0; lanes &= lanes - 1)
      finish_walk(std::countr_zero(lanes));
  }

  HostStage& stage_;
  std::shared_ptr<const routine::LaneMachine<real>> machine_;
  std::array<real, RULES> rules_{};
  std::array<float, RULES> float_rules_{};
  std::array<uint, RULES> whole_rules_{};
  std::vector<routine::Row<real>> state_, own_, results_, scratch_;
  routine::Banks<real> banks_;
  std::array<Chain, kLanes> chains_{};
  std::array<std::size_t, kLanes> indices_{};
  LaneMask busy_ = 0;
  Adder cells_{NARROWS ? std::span<Cell>() : stage_.cells};
  Adder gauges_{NARROWS ? std::span<Cell>() : stage_.gauges};
};

#define TONE(index) tones[index]
#define CELL_WORD(cell, word) cells[cell].words[word]

#define LEVEL(pixel) grid[pixel]

struct Developer : SharedText {
#include "buddhabrot/tone.h"

  Tones tones;
  const Cell* cells;
  const Triple* grid;  // of levels
};

class HostCounter final : public Counter {
 public:
  explicit HostCounter(ThreadPool& pool) : pool_(pool) {}

  void clear(std::size_t cells, std::size_t gauges) override {
    workers_.clear();
    if (cells != stage_.cells.size()) {
      stage_.cells = std::vector<Cell>();
      stage_.cells.reserve(cells);
      prefer_large_pages(stage_.cells.data(), cells * sizeof(Cell));
    }
    stage_.cells.assign(cells, {});
    stage_.gauges.assign(gauges, {});
  }

  void start(const std::shared_ptr<const Walk>& walk, const Rules& rules,
             std::span<const glm::dvec2> points) override {
    stage_.walk = walk;
    stage_.rules = rules;
    stage_.next_chain = 0;
    stage_.picks.resize(static_cast<std::size_t>(rules[RULE_CHAINS]));
    std::ranges::transform(points, stage_.picks.begin(), [](glm::dvec2 point) { return Pick{point}; });
    walk->type == routine::NumberType::Float ? hire<float>() : hire<double>();
  }

  bool advance(double seconds) override {
    const Stopwatch stopwatch;
    pool_.for_each(workers_.size(), [&](std::size_t index) {
      if (workers_[index]->run(stopwatch, seconds)) workers_[index].reset();
    });
    std::erase(workers_, nullptr);
    return workers_.empty();
  }

  std::vector<Pick> picks() override { return stage_.picks; }
  std::vector<Cell> first_gauges(std::size_t count) override {
    return {stage_.gauges.data(), stage_.gauges.data() + count};
  }
  std::span<const Cell> cells() override { return stage_.cells; }

  colour::Statistics measure(const Tones& tones) override {
    std::vector<scene::Sample> samples;
    fill(samples, {{}, tones, stage_.gauges.data()}, [](Developer& developer, uint x, uint y) {
      return scene::Sample{developer.sample_of_level(developer.levels_of_cells(0, x, y).x)};
    });
    return colour::statistics_of(samples, pool_);
  }

  void develop(const Tones& of_cells, const Tones& of_levels, render::Canvas& canvas,
               const colour::Shading& shading) override {
    fill(levels_, {{}, of_cells, stage_.cells.data()},
         [](Developer& developer, uint x, uint y) { return developer.levels_of_cells(0, x, y); });
    fill(light_, {{}, of_levels, nullptr, levels_.data()}, [](Developer& developer, uint x, uint y) {
      const Developer::Triple light = developer.light_of_levels(0, developer.smoothed_levels(0, x, y));
      return colour::Float4(light.x, light.y, light.z, 1);
    });
    canvas.add_light(light_, shading);
  }

 private:
  template <typename real>
  using Machine = std::shared_ptr<const routine::LaneMachine<real>>;

  template <typename real>
  void hire() {
    auto& known = machines_[stage_.walk];
    if (std::holds_alternative<std::monostate>(known))
      known = Machine<real>(
          routine::make_lane_machine<real>(stage_.walk->routine, routine::best_instruction_set()));
    const Machine<real>& machine = std::get<Machine<real>>(known);
    workers_.resize(pool_.size());
    for (std::unique_ptr<AnyWorker>& worker : workers_) {
      const auto hire_if = [&]<StageKind kKind> {
        if (stage_.walk->kind == kKind) worker = std::make_unique<Worker<real, kKind>>(stage_, machine);
      };
      hire_if.template operator()<StageKind{false, false}>();
      hire_if.template operator()<StageKind{false, true}>();
      hire_if.template operator()<StageKind{true, false}>();
      hire_if.template operator()<StageKind{true, true}>();
    }
  }

  template <typename Pixel, typename Make>
  void fill(std::vector<Pixel>& pixels, const Developer& developer, const Make& make) {
    const Size size = size_of(developer.tones);
    pixels.resize(size.area());
    pool_.for_each(size.height, [&](std::size_t y) {
      const routine::FlushedDenormals flushed;
      Developer own = developer;
      for (int x = 0; x < size.width; ++x) pixels[y * size.width + x] = make(own, x, y);
    });
  }

  ThreadPool& pool_;
  HostStage stage_;
  RecentlyUsed<std::shared_ptr<const Walk>, std::variant<std::monostate, Machine<float>, Machine<double>>, 8>
      machines_;
  std::vector<std::unique_ptr<AnyWorker>> workers_;
  std::vector<Developer::Triple> levels_;
  std::vector<colour::Float4> light_;
};

}  // namespace

std::unique_ptr<Counter> make_host_counter(ThreadPool& pool) {
  return std::make_unique<HostCounter>(pool);
}

}  // namespace mandelscope::buddhabrot
