#pragma once

#include <span>
#include <string>
#include <vector>

#include "formats/images/picture_writer.hpp"
#include "scene/sample.hpp"
#include "scene/scene.hpp"

// A finished grid's samples and planes, as files give them. docs/files.md lists the values.
namespace mandelscope::output {

// A channel's value for each sample, or its length where the channel has two parts.
std::vector<double> raw_values(scene::Channel channel, std::span<const scene::Sample> samples,
                               const scene::ChannelPlanes& planes);

std::vector<formats::RawPixel> raw_pixels(std::span<const scene::Sample> samples,
                                          const scene::ChannelPlanes& planes);

// The channels of a scene that OpenEXR gives beside a RawPixel.
scene::ChannelSet further_channels(const scene::Scene& scene);
// OpenEXR's name for each plane of those channels.
std::vector<std::string> exr_names(scene::ChannelSet further);
// Sample by sample, a value for each plane.
std::vector<float> interleaved(scene::ChannelSet further, std::span<const scene::Sample> samples,
                               const scene::ChannelPlanes& planes);

}  // namespace mandelscope::output
