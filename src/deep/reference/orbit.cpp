#include "deep/reference/orbit.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "deep/digits/big_iterator.hpp"
#include "deep/laps/lap_planner.hpp"
#include "deep/reference/attraction_watch.hpp"

namespace mandelscope::deep {
namespace {

constexpr long kLeastBits = 64;

double norm_of(const WideComplex& z) {
  return z.real() * z.real() + z.imag() * z.imag();
}

long resolution_bits_of(const OrbitRequest& request) {
  return std::max(kLeastBits, std::lround(-request.log2_resolution));
}

// A Julia orbit that passes near zero is squared, with nothing added to keep its neighbours apart.
long max_bits_of(const OrbitRequest& request) {
  return (request.julia ? 2 : 1) * resolution_bits_of(request);
}

double modulus_of(const DecimalComplex& value) {
  return std::hypot(value.re.to_double(), value.im.to_double());
}

BigIterator iterator_for(const OrbitRequest& request, int digit_bits, ThreadPool& pool) {
  const long bits = max_bits_of(request);
  const BigComplex point(request.point, bits + 128);
  return {request.julia ? point : BigComplex(WideComplex(), 53),
          request.julia ? BigComplex(*request.julia, bits + 128) : point,
          bits,
          {digit_bits, pool}};
}

}  // namespace

class OrbitTracer::State {
 public:
  State(const OrbitRequest& request, ThreadPool& pool, const Progress& progress, State* earlier)
      : laps(earlier != nullptr
                 ? std::move(earlier->laps)
                 : std::make_unique<LapPlanner>(LongArithmetic::digit_bits_for(max_bits_of(request)), pool)),
        iterator(iterator_for(request, laps->book().digit_bits(), pool)),
        point(iterator.value()),
        derivative(request.julia ? 1 : 0, 0),
        progress_(progress),
        is_julia_(request.julia.has_value()),
        is_orbit_of_zero_(!is_julia_ || (earlier == nullptr && request.point == *request.julia)),
        only_escapes_(request.only_escapes),
        log2_radius_(request.log2_radius),
        max_steps_(request.max_steps),
        resolution_bits_(resolution_bits_of(request)),
        max_bits_(max_bits_of(request)),
        segment_moves_(std::clamp(60'000'000 / std::lround(std::pow(max_bits_, 1.2)), 1L, 65536L)),
        escape_norm_(std::max(16.0, 4 * modulus_of(request.julia.value_or(request.point)))) {
    laps->begin({{-static_cast<double>(resolution_bits_), -static_cast<double>(max_bits_)},
                 log2_radius_,
                 max_steps_,
                 is_julia_,
                 request.least_lap_seconds});
    if (is_julia_) note_any_end(point);
  }

  [[gnu::flatten]] void advance(Segment& segment, std::size_t most, std::uint64_t shortest_lap) {
    // A lap takes as long as several steps.
    constexpr std::size_t kMovesOfALap = 8;
    const std::size_t moves = std::min<std::uint64_t>({segment_moves_, most, steps + 1024});

    std::size_t count = segment.points.size();
    segment.points.resize(count + moves);
    WideComplex z = point;
    for (std::size_t move = 0; move < moves && !end; ++move) {
      segment.points[count++] = z;
      const bool is_past_zero = steps > 0 || is_julia_;
      carry_derivative(z);
      attraction_.multiplier().take(z);
      LapBook::Choice lap;
      if (is_past_zero && laps->is_near_zero(z, gauge)) [[unlikely]]
        lap = lap_from(z, shortest_lap);
      if (is_past_zero) gauge.take(z);
      // An error here is worth a shift of the point by error / derivative, so precision can taper off.
      const long bits = std::clamp(resolution_bits_ - derivative.exponent, kLeastBits, max_bits_);
      if (lap.series != nullptr) {
        segment.laps.push_back({count - 1, take_lap(lap, bits)});
        move += kMovesOfALap;
      } else {
        iterator.step(bits);
        ++steps;
      }
      z = iterator.value();
      note_any_end(z);
    }
    segment.points.resize(count);
    point = z;
  }

  std::unique_ptr<LapPlanner> laps;
  BigIterator iterator;
  std::uint64_t steps = 0;
  WideComplex point;
  WideComplex derivative;
  LapGauge gauge;
  std::optional<OrbitEnd> end;
  std::vector<Approach> approaches;

 private:
  [[gnu::noinline]] LapBook::Choice lap_from(WideComplex z, std::uint64_t shortest_lap) {
    if (shortest_lap > max_steps_) return {};
    if (is_orbit_of_zero_) laps->note_approach(is_julia_ ? steps + 1 : steps, z, gauge);
    return laps->choose({steps, z, derivative}, shortest_lap, iterator.constant(), progress_);
  }

  // Takes a lap, whose first step the derivatives have taken already. Returns the skip of its other steps.
  [[gnu::noinline]] Series take_lap(LapBook::Choice lap, long bits) {
    const Series skip = laps->book().take(lap, iterator.z(), -static_cast<double>(bits));
    derivative = is_julia_ ? skip.a * derivative : skip.a * derivative + skip.b;
    attraction_.multiplier().take(skip.a.times_power_of_two(-1));
    gauge.take_rest(lap.series->lap(), skip.a);
    steps += lap.series->lap().steps;
    return skip;
  }

  [[gnu::always_inline]] void note_any_end(const WideComplex& z) {
    if (z.exponent - derivative.exponent - 2 <= log2_record_ && covers_zero(z) && !only_escapes_) {
      end = OrbitEnd::Period;
    } else if (z.exponent > 0 && norm_of(z) > escape_norm_) {
      end = OrbitEnd::Escaped;
    } else if (!only_escapes_ && (z.is_zero() || attraction_.has_settled(z, steps))) {
      end = OrbitEnd::Attracted;
    } else if (steps >= max_steps_) {
      end = OrbitEnd::Cut;
    }
  }

  // Notes a new closest approach, and says whether the request's disc now covers zero.
  bool covers_zero(const WideComplex& z) {
    const double ratio = (z.re * z.re + z.im * z.im) /
                         (derivative.re * derivative.re + derivative.im * derivative.im) *
                         power_of_two(2 * (z.exponent - derivative.exponent - threshold_.exponent));
    if (ratio >= threshold_.re * threshold_.re && !approaches.empty()) return false;
    log2_record_ = z.log2_abs() - derivative.log2_abs();
    approaches.push_back({steps, log2_record_});
    threshold_ = WideComplex::from_log2(std::max(log2_radius_, log2_record_ - 1));
    return log2_record_ < log2_radius_;
  }

  // D <- 2 Z D + 1, without the one for a Julia set.
  [[gnu::always_inline]] void carry_derivative(const WideComplex& z) {
    constexpr int kNegligible = -64;
    const int exponent = derivative.exponent + z.exponent + 1;
    const double gain = is_julia_ ? 0 : power_of_two(-exponent);
    derivative = exponent < kNegligible && !is_julia_
                     ? WideComplex(1, 0)
                     : WideComplex(z.re * derivative.re - z.im * derivative.im + gain,
                                   z.re * derivative.im + z.im * derivative.re, exponent);
  }

  const Progress& progress_;
  bool is_julia_;
  bool is_orbit_of_zero_;
  bool only_escapes_;
  double log2_radius_;
  std::uint64_t max_steps_;
  long resolution_bits_;
  long max_bits_;
  std::size_t segment_moves_;
  double escape_norm_;
  AttractionWatch<QuadraticMultiplier> attraction_;
  double log2_record_ = HUGE_VAL;
  WideComplex threshold_;  // the radius at which the next approach counts
};

OrbitTracer::OrbitTracer(const OrbitRequest& request, ThreadPool& pool, const Progress& progress,
                         OrbitTracer* earlier)
    : state_(std::make_unique<State>(request, pool, progress,
                                     earlier != nullptr ? earlier->state_.get() : nullptr)) {}

OrbitTracer::~OrbitTracer() = default;

void OrbitTracer::advance(Segment& segment, std::size_t most, std::uint64_t shortest_lap) {
  state_->advance(segment, most, shortest_lap);
}

std::optional<OrbitEnd> OrbitTracer::end() const {
  return state_->end;
}

LapPolynomial OrbitTracer::polynomial_of(std::uint64_t lap_steps) const {
  return state_->laps->book().polynomial_of(lap_steps);
}

std::uint64_t OrbitTracer::steps() const {
  return state_->steps;
}

WideComplex OrbitTracer::point() const {
  return state_->point;
}

BigComplex OrbitTracer::exact_point() {
  return state_->iterator.arithmetic().to_big(state_->iterator.z());
}

WideComplex OrbitTracer::derivative() const {
  return state_->derivative;
}

WideComplex OrbitTracer::growth() const {
  return state_->gauge.growth();
}

const std::vector<Approach>& OrbitTracer::approaches() const {
  return state_->approaches;
}

}  // namespace mandelscope::deep
