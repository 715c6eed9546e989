#include "colour/palettes/built_in_palettes.hpp"

#include "colour/palettes/palettes.hpp"

namespace mandelscope::colour {
namespace {

scene::Palette spread(const char* name, std::initializer_list<std::uint32_t> colours, std::size_t gaps) {
  scene::Palette palette{name};
  for (const std::uint32_t rgb : colours)
    palette.stops.push_back(
        {static_cast<double>(palette.stops.size()) / static_cast<double>(gaps), colour_of(rgb)});
  return palette;
}

}  // namespace

scene::Palette ring(const char* name, std::initializer_list<std::uint32_t> colours) {
  return spread(name, colours, colours.size());
}

scene::Palette ramp(const char* name, std::initializer_list<std::uint32_t> colours) {
  return spread(name, colours, colours.size() - 1);
}

// Saved scenes may refer to these by name, so a name keeps its colours for good.
const std::vector<scene::Palette>& built_in_palettes() {
  static const std::vector<scene::Palette> palettes = {
      ring("daybreak", {0x070b2b, 0x0d2566, 0x1260b0, 0x2cb5dc, 0xf6f8e4, 0xffd04d, 0xff8a1f, 0xe0342f,
                        0x8a1259, 0x2e0d4f}),
      ring("sunrise", {0x1a2f86, 0x145cc0, 0x14a0e0, 0x62e4e8, 0xfff4cc, 0xffcc48, 0xff8420, 0xe8303c,
                       0x9c1a74, 0x42188a}),
      ring("nebula", {0x090722, 0x231266, 0x6a1f9e, 0xd62f8a, 0xff7a45, 0xffd166, 0xf4fff0, 0x4fe0d8,
                      0x1683c9, 0x12307a}),
      ring("reef", {0x04121f, 0x06364d, 0x087f8c, 0x3fd4b8, 0xfdf6c9, 0xffb347, 0xf9564f, 0xb81d6b, 0x571a7a,
                    0x1b1240}),
      ring("ember", {0x0c0507, 0x3a0912, 0x8f1616, 0xe8500f, 0xffb02e, 0xfff3c4, 0xffc98a, 0xc9643c, 0x6b2a33,
                     0x26111c}),
      ring("glacier", {0x040a17, 0x0b2545, 0x13538a, 0x3a9ad1, 0xa8e4f5, 0xffffff, 0xc5c9f2, 0x7d7fd1,
                       0x41408c, 0x1a1a45}),
      ring("aurora", {0x040914, 0x07293a, 0x086b5e, 0x1fc982, 0xc6fa8c, 0xf3fff0, 0x7fdcf5, 0x6a74f0,
                      0x7a2bb5, 0x2a1052}),
      ring("gilt", {0x080706, 0x241a10, 0x5c3d14, 0xb07d1f, 0xf2c54e, 0xfff7d6, 0xd9b978, 0x8a6a45, 0x3f3a3d,
                    0x16171f}),
      ring("peacock", {0x05081f, 0x0a1f73, 0x0a5fc2, 0x05b3b0, 0x52d96b, 0xf2e34b, 0xe0912b, 0x8a3f24,
                       0x5c1a6b, 0x1d0d45}),
      ring("orchid", {0x12061f, 0x3b0f4f, 0x85197d, 0xdb3f9b, 0xff9ec4, 0xfff2ee, 0xc9ecc0, 0x59b596,
                      0x1d6670, 0x142342}),
      ring("verdigris", {0x0a1214, 0x12383a, 0x1f7a70, 0x6fc7b0, 0xe8f2d8, 0xf2b880, 0xd16f35, 0x8c3520,
                         0x4a1c1a, 0x1f1214}),
      ring("forest", {0x060d0a, 0x10301c, 0x2b6623, 0x7aad2e, 0xe3e86b, 0xfffbe0, 0xf0a83a, 0xb5501c,
                      0x5e2418, 0x20140e}),
      ring("sakura", {0xfff8f0, 0xfde0dc, 0xf7a8bb, 0xe0608f, 0x9c2d6b, 0x451a4a, 0x27396b, 0x4f86a8,
                      0xa3d0cf, 0xe2f2e4}),
      ring("porcelain", {0xfbfaf5, 0xdde8f5, 0x9dbdeb, 0x4a7bd1, 0x1a3a9c, 0x0b1552, 0x8a6a2b, 0xe0b84f,
                         0xf5e3a8, 0xfdf6e0}),
      ring("neon", {0x05010f, 0x1c0552, 0x5a0fe0, 0xf01ce0, 0xff5c7a, 0xffe83d, 0x5cff8f, 0x00e0ff, 0x0066f0,
                    0x071159}),
      ring("spectrum", {0x2f3cb8, 0x1486e0, 0x10c2c9, 0x4cd964, 0xd9e32e, 0xffb81f, 0xff6a2b, 0xe8285f,
                        0xb023b8, 0x6a2bd1}),
      ring("canyon", {0x1a1026, 0x472447, 0x8c3b4a, 0xcf6a45, 0xf0a860, 0xfbe7c0, 0xa9d4cf, 0x4e9bb0,
                      0x2a5585, 0x1c2650}),
      ring("silver", {0x08090b, 0x24272c, 0x50555e, 0x8b919b, 0xcdd1d8, 0xffffff, 0xc2c0bd, 0x807d7a,
                      0x464442, 0x1c1b1b}),
      ring("colour-safe", {0x030d26, 0x06306b, 0x1565b8, 0x5aa7e8, 0xc9e4fa, 0xfffbe0, 0xffe066, 0xe0a800,
                           0x8f6600, 0x3b2c08}),
  };
  return palettes;
}

}  // namespace mandelscope::colour
