#include "deep/reference/orbit.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <variant>

#include "deep/reference/attraction_watch.hpp"
#include "deep/reference/fft_iterator.hpp"
#include "deep/reference/fixed_iterator.hpp"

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

std::variant<FixedIterator, FftIterator> iterator_for(const OrbitRequest& request) {
  const long bits = max_bits_of(request);
  const BigComplex point(request.point, bits + 128);
  const BigComplex constant = request.julia ? BigComplex(*request.julia, bits + 128) : point;
  const BigComplex start = request.julia ? point : BigComplex(WideComplex(), 53);
  const double largest =
      std::max(modulus_of(request.point), modulus_of(request.julia.value_or(request.point)));
  if (bits > FixedIterator::kMaxFractionBits || largest > FixedIterator::kMaxModulus)
    return FftIterator(start, constant, bits);
  return FixedIterator(start, constant, bits);
}

}  // namespace

class OrbitTracer::State {
 public:
  explicit State(const OrbitRequest& request)
      : iterator_(iterator_for(request)),
        is_julia_(request.julia.has_value()),
        log2_radius_(request.log2_radius),
        max_steps_(request.max_steps),
        resolution_bits_(resolution_bits_of(request)),
        stretch_(std::clamp(60'000'000 / std::lround(std::pow(max_bits_of(request), 1.2)), 1L, 65536L)),
        escape_norm_(std::max(16.0, 4 * modulus_of(request.julia.value_or(request.point)))),
        derivative_(is_julia_ ? 1 : 0, 0) {}

  void advance(std::vector<WideComplex>& points, std::size_t most) {
    const std::size_t before = points.size();
    points.resize(before + std::min<std::uint64_t>({stretch_, most, step + 1024}));
    const auto run = [&](auto& iterator) { return trace(iterator, std::span(points).subspan(before)); };
    points.resize(before + std::visit(run, iterator_));
  }

  const WideComplex& derivative() const { return derivative_; }

  std::uint64_t step = 0;
  std::optional<OrbitEnd> end;
  std::vector<Approach> approaches;

 private:
  template <typename Iterator>
  std::size_t trace(Iterator& iterator, std::span<WideComplex> points) {
    std::size_t count = 0;
    for (; count < points.size() && !end; ++step) {
      const WideComplex z = points[count++] = iterator.value();
      if ((step > 0 || is_julia_) && ends_at(z)) continue;
      carry_derivative(z);
      attraction_.multiplier().take(z);
      // An error here is worth a shift of the point by error / derivative, so precision can taper off.
      iterator.step(std::max(kLeastBits, resolution_bits_ - derivative_.exponent));
    }
    return count;
  }

  [[gnu::always_inline]] bool ends_at(const WideComplex& z) {
    if (z.exponent - derivative_.exponent - 2 <= log2_record_ && covers_zero(z)) {
      end = OrbitEnd::Period;
    } else if (z.exponent > 0 && norm_of(z) > escape_norm_) {
      end = OrbitEnd::Escaped;
    } else if (z.is_zero() || attraction_.has_settled(z, step)) {
      end = OrbitEnd::Attracted;
    } else if (step >= max_steps_) {
      end = OrbitEnd::Cut;
    }
    return end.has_value();
  }

  // Notes a new closest approach, and says whether the request's disc now covers zero.
  bool covers_zero(const WideComplex& z) {
    const double ratio = (z.re * z.re + z.im * z.im) /
                         (derivative_.re * derivative_.re + derivative_.im * derivative_.im) *
                         power_of_two(2 * (z.exponent - derivative_.exponent - threshold_.exponent));
    if (ratio >= threshold_.re * threshold_.re && !approaches.empty()) return false;
    log2_record_ = z.log2_abs() - derivative_.log2_abs();
    approaches.push_back({step, log2_record_});
    threshold_ = WideComplex::from_log2(std::max(log2_radius_, log2_record_ - 1));
    return log2_record_ < log2_radius_;
  }

  // D <- 2 Z D + 1, without the one for a Julia set.
  [[gnu::always_inline]] void carry_derivative(const WideComplex& z) {
    constexpr int kNegligible = -64;
    const int exponent = derivative_.exponent + z.exponent + 1;
    const double gain = is_julia_ ? 0 : power_of_two(-exponent);
    derivative_ = exponent < kNegligible && !is_julia_
                      ? WideComplex(1, 0)
                      : WideComplex(z.re * derivative_.re - z.im * derivative_.im + gain,
                                    z.re * derivative_.im + z.im * derivative_.re, exponent);
  }

  std::variant<FixedIterator, FftIterator> iterator_;
  bool is_julia_;
  double log2_radius_;
  std::uint64_t max_steps_;
  long resolution_bits_;
  std::size_t stretch_;
  double escape_norm_;
  WideComplex derivative_;
  AttractionWatch<QuadraticMultiplier> attraction_;
  double log2_record_ = HUGE_VAL;
  WideComplex threshold_;  // the radius at which the next approach counts
};

OrbitTracer::OrbitTracer(const OrbitRequest& request) : state_(std::make_unique<State>(request)) {}

OrbitTracer::~OrbitTracer() = default;

void OrbitTracer::advance(std::vector<WideComplex>& points, std::size_t most) {
  state_->advance(points, most);
}

std::optional<OrbitEnd> OrbitTracer::end() const {
  return state_->end;
}

std::uint64_t OrbitTracer::points_traced() const {
  return state_->step;
}

WideComplex OrbitTracer::derivative() const {
  return state_->derivative();
}

const std::vector<Approach>& OrbitTracer::approaches() const {
  return state_->approaches;
}

}  // namespace mandelscope::deep
