#pragma once

#include <map>
#include <optional>

#include "buddhabrot/subject.hpp"

namespace mandelscope::buddhabrot {

// Estimates the density of a subject's orbits, round by round. After any number of rounds the counts depend
// only on the subject and the kind of device, and are unbiased.
//
// Rounds come in epochs. Each epoch leads a new population of chains down the subject's ladder, and then
// counts with it. Its two halves never mix, so their difference gives the noise.
class Density {
 public:
  Density(render::Backend& backend, ThreadPool& pool);

  // Starts counting afresh. Only the pixels of the slab get cells, and the choice of slab changes no count.
  void begin(const Subject& subject, Region slab);
  // Works for about that long, or until a round ends. True if one has ended.
  bool advance(double seconds);

  const Subject& subject() const { return *subject_; }
  Region slab() const { return slab_; }
  Counter& counter() { return *counter_; }
  // The survey is a coarse grid over the whole picture. These are its size, and its place among the gauges.
  Size survey_size() const { return survey_size_; }
  std::size_t first_of_survey() const { return FIRST_PROBE + 2 * probes_; }

  // What the finished rounds have given.
  struct State {
    int rounds = 0;
    double effort = 0;  // about what the counting has cost, in steps
    // For each band, together with those before it: a pixel's relative standard error, up to 1.
    std::array<double, BANDS> noise{1, 1, 1};
    // For each band alone: a pixel's mean count, and its variance divided by that mean.
    std::array<double, BANDS> mean{};
    std::array<double, BANDS> dispersion{};
    // The density that one count stands for. A density is in points per unit of area, for c in a unit of
    // area.
    double density_per_count = 0;
    bool is_nearly_full = false;  // another round or two could overflow a cell

    double total_mean() const { return mean[0] + mean[1] + mean[2]; }
  };
  const State& state() const { return state_; }
  // Like State::density_per_count, but also right for the counts of a round that has not ended.
  double present_density_per_count();

 private:
  // Where the chains of one rung are: values of c, drawn in proportion to their worth for the rung's window
  // times the time of a stay there.
  struct Population {
    Window window;
    std::vector<glm::dvec2> points;
    std::array<double, 2> mass{};  // the integral of that product, as each half has estimated it
  };
  enum class Running { Nothing, Narrowing, Counting };

  std::size_t chains() const;
  double narrowing_time() const;
  std::shared_ptr<const Walk> walk_of(StageKind kind);
  Rules rules_of(int stage, double duration);
  std::vector<Population>& populations();
  void start_stage();
  void start_narrowing();
  void finish_narrowing();
  void start_counting();
  void finish_counting();

  std::unique_ptr<Counter> counter_;
  bool is_gpu_;
  double overhead_;      // RULE_OVERHEAD
  double uniform_stay_;  // RULE_UNIFORM_STAY
  std::optional<Subject> subject_;
  std::map<StageKind, std::shared_ptr<const Walk>> walks_;
  // A population for each rung that an epoch has reached: for each of the first few epochs, and then for the
  // present one.
  std::vector<std::vector<Population>> populations_;

  Region slab_;
  Size survey_size_;
  std::size_t probes_ = 0;
  Rules rules_{};
  Running running_ = Running::Nothing;
  int epoch_ = 0;
  int epoch_rounds_ = 0;
  double epoch_time_ = 0;  // that each of its chains has counted for
  double duration_ = 0;    // of the stage that is running
  double counted_time_ = 0;
  double mass_per_count_ = 0;

  State state_;
};

}  // namespace mandelscope::buddhabrot
