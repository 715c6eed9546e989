#include <cstdint>
#include <initializer_list>

#include "colour/palettes.hpp"

namespace mandelscope {
namespace {

// Colours as 0xRRGGBB, at equal steps round the ring.
Palette ring(const char* name, std::initializer_list<std::uint32_t> colours) {
  Palette palette{name};
  for (const std::uint32_t rgb : colours) {
    const auto byte = [&](int shift) { return static_cast<std::uint8_t>(rgb >> shift); };
    const double position = static_cast<double>(palette.stops.size()) / static_cast<double>(colours.size());
    palette.stops.push_back({position, {byte(16), byte(8), byte(0)}});
  }
  return palette;
}

}  // namespace

// Saved scenes may refer to these by name, so a name keeps its colours for good.
const std::vector<Palette>& built_in_palettes() {
  static const std::vector<Palette> palettes = {
      ring("daybreak", {0x0a1238, 0x123f7d, 0x1f8fb5, 0x9fe0dc, 0xfff4d6, 0xffbf47, 0xe8602c, 0x8f1d4f, 0x35124f}),
      ring("ember", {0x120608, 0x4d0b14, 0xa8231a, 0xf26b1d, 0xffc857, 0xfff6dc, 0xb8a398, 0x4a3b45}),
  };
  return palettes;
}

}  // namespace mandelscope
