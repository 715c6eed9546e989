#pragma once

#include "colour/paint/style.hpp"

namespace mandelscope::colour {

// The layer's numbers for a grid with those channels, whose escape values are counted from `origin`.
LayerStyle style_of(const scene::Layer& layer, const Shading& shading, scene::Sample origin,
                    scene::ChannelSet channels);

}  // namespace mandelscope::colour
