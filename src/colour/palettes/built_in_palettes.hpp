#pragma once

#include <cstdint>
#include <initializer_list>

#include "scene/look/look.hpp"

// How the built-in palettes and looks spell their colours: as 0xRRGGBB.
namespace mandelscope::colour {

constexpr Rgba8 colour_of(std::uint32_t rgb) {
  return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
          static_cast<std::uint8_t>(rgb)};
}

// A palette with these colours at equal steps round the ring.
scene::Palette ring(const char* name, std::initializer_list<std::uint32_t> colours);
// A palette with these colours at equal steps from position 0 to 1.
scene::Palette ramp(const char* name, std::initializer_list<std::uint32_t> colours);

}  // namespace mandelscope::colour
