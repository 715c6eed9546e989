#include "deep/laps/cycle_skips.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "deep/reference/orbit_table.hpp"

namespace mandelscope::deep {
namespace {

using Complex = std::complex<double>;

constexpr int kLongestCycle = 64;  // in laps
// The fewest laps that a skip may have, since it costs as much as several laps do.
constexpr int kFewestLaps = 4;
// A cycle is almost neutral if it changes an offset by less than e to this power during the whole stay.
constexpr double kNeutralGrowth = 32;
// The relative error that each omitted term in z may have, and those in c^2 or in c^3 together.
constexpr double kLog2TermError = -30;
constexpr double kLog2BendError = -23;
// Past this, a cycle attracts or repels so strongly over one skip that a longer one gains nothing.
constexpr double kLog2MostGrowth = 16;

// A power series in z and c, cut at those degrees.
template <int kZDegree, int kCDegree>
struct Expansion {
  std::array<std::array<Complex, kZDegree + 1>, kCDegree + 1> terms{};  // by the power of c, then of z

  Expansion() = default;
  explicit Expansion(Complex constant) { terms[0][0] = constant; }

  Expansion operator+(Expansion other) const {
    for (int c = 0; c <= kCDegree; ++c) {
      for (int z = 0; z <= kZDegree; ++z) other.terms[c][z] += terms[c][z];
    }
    return other;
  }
  Expansion operator*(const Expansion& other) const {
    Expansion product;
    for (int c = 0; c <= kCDegree; ++c) {
      for (int z = 0; z <= kZDegree; ++z) {
        if (terms[c][z] == 0.0) continue;
        for (int other_c = 0; c + other_c <= kCDegree; ++other_c) {
          for (int other_z = 0; z + other_z <= kZDegree; ++other_z)
            product.terms[c + other_c][z + other_z] += terms[c][z] * other.terms[other_c][other_z];
        }
      }
    }
    return product;
  }

  static Expansion around(Complex point) {
    Expansion z(point);
    z.terms[0][1] = 1;
    return z;
  }
  static Expansion c_itself() {
    Expansion c;
    if constexpr (kCDegree > 0) c.terms[1][0] = 1;
    return c;
  }
};

// The map of some periods of a cycle. It has more terms than a skip keeps, and those measure what the skip
// leaves out. The last three are spoilt by the terms in c.
using CycleMap = Expansion<CYCLE_TERMS + 7, 3>;
constexpr int kLastMeasuredTerm = CYCLE_TERMS + 4;

// A lap in the minibrot's own coordinates, z times 2^unit and c times 4^unit, in which it is about z^2 + c.
class OwnLap {
 public:
  explicit OwnLap(const LapPolynomial& lap)
      : unit(lap.coefficients.at(1).exponent),
        by_c_(scaled(lap.by_c, -1)),
        by_c_and_v_(scaled(lap.by_c_and_v, -3)),
        by_c_twice_(scaled(lap.by_c_twice, -3)) {
    for (const WideComplex& coefficient : lap.coefficients)
      coefficients_.push_back(scaled(coefficient, 1 - 2 * static_cast<int>(coefficients_.size())));
  }

  Complex scaled(const WideComplex& value, int units) const {
    return {value.real(-units * unit), value.imag(-units * unit)};
  }

  template <typename Series>
  Series after(Series z, int laps) const {
    const Series c = Series::c_itself();
    for (; laps > 0; --laps) {
      const Series v = z * z + c;
      z = Series();
      for (auto term = coefficients_.rbegin(); term != coefficients_.rend(); ++term)
        z = z * v + Series(*term);
      z = z + c * (Series(by_c_) + Series(by_c_and_v_) * v + Series(by_c_twice_) * c);
    }
    return z;
  }

  int unit;

 private:
  std::vector<Complex> coefficients_;
  Complex by_c_;
  Complex by_c_and_v_;
  Complex by_c_twice_;
};

// Finds a point that returns after that many laps, by Newton's method, which is slow to start between the two
// points of a parabolic pair.
std::optional<Complex> periodic_point_near(const OwnLap& lap, Complex point, int laps) {
  constexpr int kMostSteps = 48;
  constexpr double kResidue = 0x1p-48;
  for (int step = 0; step < kMostSteps && std::abs(point) < 8; ++step) {
    const auto [image, slope] = lap.after(Expansion<1, 0>::around(point), laps).terms[0];
    const bool is_last = std::abs(image - point) < kResidue * laps;
    if (slope != 1.0) point -= (image - point) / (slope - 1.0);
    if (is_last) return point;
  }
  return std::nullopt;
}

CycleMap twice(const CycleMap& map) {
  CycleMap result;
  for (auto z = std::ssize(map.terms[0]); z-- > 0;) {
    CycleMap term;
    for (std::size_t c = 0; c < map.terms.size(); ++c) term.terms[c][0] = map.terms[c][z];
    result = result * map + term;
  }
  return result;
}

// A bound, within that radius, on the sum of the terms that have that power of c and at least the power
// `first` of z.
double size_within(const CycleMap& map, std::size_t c_power, double radius, int first = 0) {
  double size = 0;
  for (int z = kLastMeasuredTerm; z >= 0; --z)
    size = size * radius + (z < first ? 0 : std::abs(map.terms[c_power][z]));
  return size;
}

// The skip for a map. `shorter` is the skip of half its length or, for the first, just the bounds that hold
// for every skip.
CycleSkip skip_of(const CycleMap& map, int unit, const CycleSkip& shorter, double log2_image_radius) {
  const double log2_growth = std::log2(std::abs(map.terms[0][1]));
  double log2_radius = std::min<double>(shorter.log2_z_radius + unit, log2_image_radius - log2_growth);
  for (int z = CYCLE_TERMS + 1; z <= kLastMeasuredTerm; ++z) {
    log2_radius = std::min(log2_radius,
                           (kLog2TermError + log2_growth - std::log2(std::abs(map.terms[0][z]))) / (z - 1));
  }
  const double radius = std::exp2(log2_radius);
  const double by_c = size_within(map, 1, radius);
  const double log2_c_radius = std::min(
      {kLog2BendError + std::log2(by_c / size_within(map, 2, radius, CYCLE_BEND_TERMS)),
       (kLog2BendError + std::log2(by_c / size_within(map, 3, radius))) / 2, std::log2(radius / by_c) - 4});
  CycleSkip skip{static_cast<float>(log2_radius - unit),
                 std::min(shorter.log2_c_radius, static_cast<float>(log2_c_radius - 2 * unit))};
  skip.q_exponent = exponent_of(by_c) + unit;
  double scale = 1;
  for (int z = 0; z < CYCLE_TERMS; ++z, scale *= power_of_two(skip.z_unit() + unit)) {
    skip.p[z] = map.terms[0][z + 1] * scale;
    skip.q[z] = map.terms[1][z] * scale * power_of_two(-exponent_of(by_c));
    if (z >= CYCLE_BEND_TERMS) continue;
    skip.t[z] = map.terms[2][z] * scale * power_of_two(skip.c_unit() + 2 * unit - exponent_of(by_c));
  }
  return skip;
}

// Where in c the cycle attracts, from the series of the multiplier's logarithm in c. Its second term serves
// only as a margin.
Attraction attraction_of(const CycleMap& map, int unit, int laps, double log2_c_radius) {
  constexpr double kLog2Reach = -6;  // of the series, as a share of what its first terms suggest

  constexpr double kRounding = 0x1p-46;  // of the multiplier, for each lap
  const auto& [p, q, t, unused] = map.terms;
  const Complex gap = 1.0 - p[1];
  const Complex shift = q[0] / gap;
  const Complex second_shift = (p[2] * shift * shift + q[1] * shift + t[0]) / gap;
  const Complex slope = (2.0 * p[2] * shift + q[1]) / p[1];
  const Complex bend =
      (2.0 * p[2] * second_shift + 3.0 * p[3] * shift * shift + 2.0 * q[2] * shift + t[1]) / p[1];
  const double most_bend = 2 * std::abs(bend) + std::norm(slope);
  const double log2_reach =
      std::min({kLog2Reach + std::log2(std::min(std::abs(shift / second_shift), std::abs(slope) / most_bend)),
                log2_c_radius + 2 * unit});
  if (!std::isfinite(log2_reach)) return {};
  const int c_unit = static_cast<int>(std::floor(log2_reach));
  const double reach = power_of_two(c_unit);
  const double size = std::abs(slope) * reach;
  const double level = -std::log(std::abs(p[1])) - kRounding * laps / std::min(1.0, std::abs(gap));
  return {c_unit - 2 * unit, std::complex<float>(slope * reach / size),
          static_cast<float>(most_bend * reach * reach / size), static_cast<float>(level / size)};
}

Cycle cycle_at(const LapPolynomial& polynomial, const OwnLap& lap, Complex point, int laps) {
  // A skip starts and ends this near to the cycle, where every lap of the cycle still holds.
  double log2_image_radius = std::log2(std::abs(point)) - 1;
  auto along = Expansion<1, 0>::around(point);
  for (int each = 0; each < laps; ++each, along = lap.after(along, 1)) {
    const auto [z, slope] = along.terms[0];
    const double room = std::exp2(polynomial.log2_v_radius / 2 + lap.unit) - std::abs(z);
    if (!(room > 0)) return {};
    log2_image_radius = std::min(log2_image_radius, std::log2(room / std::abs(slope)));
  }

  CycleMap map = lap.after(CycleMap::around(point), laps);
  map.terms[0][0] = 0;
  Cycle cycle{{point.real(), point.imag(), -lap.unit},
              attraction_of(map, lap.unit, laps, polynomial.log2_c_radius)};
  CycleSkip skip{static_cast<float>(log2_image_radius - 1 - lap.unit),
                 static_cast<float>(polynomial.log2_c_radius)};
  for (std::uint64_t count = laps; count * polynomial.steps < SHORTEST_SKIP &&
                                   std::abs(std::log2(std::abs(map.terms[0][1]))) < kLog2MostGrowth;
       count *= 2, map = twice(map)) {
    if (!std::isfinite(size_within(map, 0, 1) + size_within(map, 1, 1) + size_within(map, 3, 1))) break;
    skip = skip_of(map, lap.unit, skip, log2_image_radius);
    skip.steps = static_cast<std::uint32_t>(count * polynomial.steps);
    if (count < kFewestLaps) continue;
    if (cycle.skips.empty()) cycle.laps = static_cast<std::uint32_t>(count);
    cycle.skips.push_back(skip);
  }
  return cycle;
}

}  // namespace

// An orbit that winds around a point of a cycle has that point as the mean of its returns.
Cycle cycle_among(const LapPolynomial& polynomial, const std::vector<WideComplex>& points,
                  std::uint64_t laps_in_a_row) {
  // From a real start, Newton's method would find no complex point.
  constexpr Complex kOffAxis(0x1p-10, 0x1p-10);
  const OwnLap lap(polynomial);
  for (int laps = 1; laps <= kLongestCycle; ++laps) {
    Complex mean;
    double returns = 0;
    for (std::size_t index = 0; index < points.size(); index += laps, ++returns)
      mean += lap.scaled(points[index], 1);
    const std::optional<Complex> point = periodic_point_near(lap, mean / returns + kOffAxis, laps);
    if (!point) continue;
    const Complex multiplier = lap.after(Expansion<1, 0>::around(*point), laps).terms[0][1];
    const double growth =
        std::abs(std::log(std::abs(multiplier))) * static_cast<double>(laps_in_a_row) / laps;
    if (growth < kNeutralGrowth) return cycle_at(polynomial, lap, *point, laps);
  }
  return {};
}

std::size_t Cycle::skips_fitting(double log2_z, double log2_c, std::uint64_t most_laps) const {
  std::size_t count = 0;
  while (count < skips.size() && log2_z < skips[count].log2_z_radius && log2_c < skips[count].log2_c_radius &&
         std::uint64_t{laps} << count <= most_laps)
    ++count;
  return count;
}

// The secant of x p(x) between the two orbits is summed term by term, so that nothing cancels.
std::array<Complex, CYCLE_TERMS> CycleSkip::secant_terms(const WideComplex& from) const {
  const Complex x(from.real(z_unit()), from.imag(z_unit()));
  std::array<Complex, CYCLE_TERMS> terms = p;
  for (int term = CYCLE_TERMS - 1; term-- > 0;) terms[term] += terms[term + 1] * x;
  return terms;
}

bool attracts_at(const Attraction& attraction, const WideComplex& c) {
  if (c.exponent >= attraction.c_unit) return false;
  const Complex x(c.real(attraction.c_unit), c.imag(attraction.c_unit));
  return ATTRACTS(attraction.slope.real(), attraction.slope.imag(), attraction.bend, attraction.level,
                  x.real(), x.imag(), std::abs(x));
}

}  // namespace mandelscope::deep
