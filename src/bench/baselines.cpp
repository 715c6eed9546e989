#include "bench/baselines.hpp"

#include <cmath>
#include <complex>

namespace mandelscope::bench {
namespace {

// 128 bits, of which 120 follow the point.
class Fixed128 {
 public:
  explicit Fixed128(double value) : bits_(static_cast<Signed>(std::ldexp(value, kFractionBits))) {}
  explicit operator double() const { return std::ldexp(static_cast<double>(bits_), -kFractionBits); }

  bool operator<=(Fixed128 other) const { return bits_ <= other.bits_; }
  Fixed128 operator+(Fixed128 other) const { return with_bits(bits_ + other.bits_); }
  Fixed128 operator-(Fixed128 other) const { return with_bits(bits_ - other.bits_); }
  Fixed128 operator*(Fixed128 other) const {
    const auto a = static_cast<Unsigned>(bits_ < 0 ? -bits_ : bits_);
    const auto b = static_cast<Unsigned>(other.bits_ < 0 ? -other.bits_ : other.bits_);
    const auto low = [](Unsigned value) -> Unsigned { return static_cast<std::uint64_t>(value); };
    const Unsigned middle = (a >> 64) * low(b) + low(a) * (b >> 64) + (low(a) * low(b) >> 64);
    const auto product = static_cast<Signed>(((a >> 64) * (b >> 64) << (128 - kFractionBits)) +
                                             (middle >> (kFractionBits - 64)));
    return with_bits((bits_ < 0) != (other.bits_ < 0) ? -product : product);
  }

 private:
  __extension__ using Signed = __int128;
  __extension__ using Unsigned = unsigned __int128;
  static constexpr int kFractionBits = 120;

  Fixed128() = default;
  static Fixed128 with_bits(Signed bits) {
    Fixed128 result;
    result.bits_ = bits;
    return result;
  }

  Signed bits_ = 0;
};

// Iterates in T to radius 2, which fixed point can hold, and from there in doubles.
template <typename T>
scene::Sample iterate(std::complex<double> c, std::uint64_t limit) {
  const T c_re(c.real());
  const T c_im(c.imag());
  const T four(4.0);
  T re(0.0);
  T im(0.0);
  std::uint64_t count = 0;
  for (; count < limit && re * re + im * im <= four; ++count) {
    const T next_re = re * re - im * im + c_re;
    im = (re + re) * im + c_im;
    re = next_re;
  }
  std::complex<double> z(static_cast<double>(re), static_cast<double>(im));
  for (; count < limit && std::norm(z) <= ESCAPE_NORM; ++count) z = z * z + c;
  if (std::norm(z) <= ESCAPE_NORM) return scene::Sample::make(scene::SampleKind::Stopped, count);
  return scene::Sample::escaped_with(count, static_cast<float>(std::norm(z)));
}

}  // namespace

std::vector<scene::Sample> render_textbook(const scene::Scene& scene, Size size, Arithmetic arithmetic,
                                           ThreadPool& pool, const Progress& progress) {
  const auto iterate_point = arithmetic == Arithmetic::Float    ? iterate<float>
                             : arithmetic == Arithmetic::Double ? iterate<double>
                                                                : iterate<Fixed128>;
  const std::complex<double> centre(scene.view.centre.re.to_double(), scene.view.centre.im.to_double());
  const double pixel = 4 / scene.view.zoom.to_double() / size.height;
  std::vector<scene::Sample> samples(size.area());
  pool.for_each(size.height, [&](std::size_t y) {
    progress.throw_if_cancelled();
    for (int x = 0; x < size.width; ++x) {
      const std::complex<double> offset(x + 0.5 - size.width / 2.0,
                                        size.height / 2.0 - static_cast<double>(y) - 0.5);
      samples[y * size.width + x] = iterate_point(centre + offset * pixel, scene.iterations.value_or(0));
    }
  });
  return samples;
}

}  // namespace mandelscope::bench
