#include "landscape/lattice.hpp"

#include <gmpxx.h>

#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include "landscape/shared.hpp"
#include "scene/view/transform.hpp"

namespace mandelscope::landscape {
namespace {

constexpr std::int64_t kKeyPrime = 4294967291;  // the largest prime of 32 bits

double scale_of(const glm::dmat2& transform) {
  return std::sqrt(std::abs(glm::determinant(transform)));
}

// The transform without its turn: the square root of T T'. It is rounded, so that turning leaves it the same.
glm::dmat2 axes_of(const glm::dmat2& transform) {
  constexpr double kSteps = 0x1p32;
  const glm::dmat2 even = transform / scale_of(transform);
  const glm::dmat2 square = even * glm::transpose(even);
  glm::dmat2 root = (square + glm::dmat2(1.0)) / std::sqrt(square[0].x + square[1].y + 2);
  for (const int column : {0, 1}) root[column] = glm::round(root[column] * kSteps) / kSteps;
  // Rows run down the screen, as in any grid.
  return scene::is_mirrored(transform) ? root : root * scene::kFlip;
}

BigComplex centre_along(const glm::dmat2& axes, const scene::View& view) {
  constexpr long kSpareBits = 160;
  const long bits = kSpareBits + std::max(0L, std::lround(view.zoom.log2_abs()));
  const BigComplex centre(view.centre, bits);
  const auto entry = [&](int column, int row) { return BigFloat(axes[column][row], kSpareBits); };
  const BigFloat area = entry(0, 0) * entry(1, 1) - entry(1, 0) * entry(0, 1);
  return {(centre.re * entry(1, 1) - centre.im * entry(1, 0)) / area,
          (centre.im * entry(0, 0) - centre.re * entry(0, 1)) / area};
}

struct Coordinate {
  std::uint32_t remainder = 0;
  int parity = 0;
  double fraction = 0;
};

Coordinate in_tiles(BigFloat value, int exponent) {
  mpfr_mul_2si(value.get(), value.get(), -exponent, MPFR_RNDN);
  mpz_class whole;
  mpfr_get_z(whole.get_mpz_t(), value.get(), MPFR_RNDD);
  mpfr_sub_z(value.get(), value.get(), whole.get_mpz_t(), MPFR_RNDN);
  return {static_cast<std::uint32_t>(mpz_fdiv_ui(whole.get_mpz_t(), kKeyPrime)),
          mpz_tstbit(whole.get_mpz_t(), 0), value.to_double()};
}

}  // namespace

TileKey Tiling::key_of(glm::ivec2 tile) const {
  const auto moved = [](std::uint32_t remainder, int by) {
    return static_cast<std::uint32_t>((kKeyPrime + remainder + by) % kKeyPrime);
  };
  return {centre_tile.exponent, moved(centre_tile.column, tile.x), moved(centre_tile.row, tile.y)};
}

Lattice::Lattice(const scene::View& view)
    : axes_(axes_of(view.transform)),
      from_screen_(glm::inverse(axes_) * view.transform / scale_of(view.transform)),
      unit_(view.zoom.to_wide() * WideComplex(0.5 / scale_of(view.transform), 0)),
      centre_(centre_along(axes_, view)) {}

int Lattice::exponent_for(double side) const {
  return exponent_of(side / unit_.re) - unit_.exponent;
}

Tiling Lattice::tiling(int exponent) const {
  const Coordinate x = in_tiles(centre_.re, exponent);
  const Coordinate y = in_tiles(centre_.im, exponent);
  return {{exponent, x.remainder, y.remainder},
          {x.fraction, y.fraction},
          {x.parity, y.parity},
          unit_.real(-exponent)};
}

render::Task Lattice::task_for(render::Task task, const Tiling& tiling, Region tiles) const {
  const glm::dmat2 texel = axes_ / double{TILE_CORE};
  int exponent = 0;
  if (render::is_perturbed(task.method)) {
    const glm::dvec2 longest = glm::max(glm::abs(texel[0]), glm::abs(texel[1]));
    exponent = tiling.centre_tile.exponent + exponent_of(std::max(longest.x, longest.y));
  }
  task.origin *= power_of_two(task.exponent - exponent);
  task.axes = texel * power_of_two(tiling.centre_tile.exponent - exponent);
  task.exponent = exponent;
  task.framing.region = {tiles.x * TILE_CORE - TILE_APRON, tiles.y * TILE_CORE - TILE_APRON,
                         tiles.width * TILE_CORE + 2 * TILE_APRON, tiles.height * TILE_CORE + 2 * TILE_APRON};
  task.framing.jitter = scene::centre_of(task.framing.picture) - tiling.centre * double{TILE_CORE};
  return task;
}

}  // namespace mandelscope::landscape
