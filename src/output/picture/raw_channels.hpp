#pragma once

#include <span>
#include <string>
#include <vector>

#include "image/picture_writer.hpp"
#include "model/sample.hpp"
#include "model/scene.hpp"

// A finished grid's samples and planes, as files give them. docs/files.md lists the values.
namespace mandelscope {

// A channel's value for each sample, or its length where the channel has two parts.
std::vector<double> raw_values(Channel channel, std::span<const Sample> samples, const ChannelPlanes& planes);

std::vector<RawPixel> raw_pixels(std::span<const Sample> samples, const ChannelPlanes& planes);

// The channels of a scene that OpenEXR gives beside a RawPixel.
ChannelSet further_channels(const Scene& scene);
// OpenEXR's name for each plane of those channels.
std::vector<std::string> exr_names(ChannelSet further);
// Sample by sample, a value for each plane.
std::vector<float> interleaved(ChannelSet further, std::span<const Sample> samples,
                               const ChannelPlanes& planes);

}  // namespace mandelscope
