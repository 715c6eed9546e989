#include "output/picture/raw_channels.hpp"

#include <algorithm>
#include <cmath>

namespace mandelscope::output {
namespace {

int parts_of(scene::Channel channel) {
  return scene::ChannelSet{channel}.planes();
}

double count_of(const scene::Sample& sample, float excess) {
  return sample.escaped() ? static_cast<double>(sample.count()) + excess : HUGE_VAL;
}

}  // namespace

std::vector<double> raw_values(scene::Channel channel, std::span<const scene::Sample> samples,
                               const scene::ChannelPlanes& planes) {
  std::vector<double> values(samples.size());
  const std::span<const float> first = planes.plane(channel);
  if (channel == scene::Channel::Value) {
    std::ranges::transform(samples, values.begin(), &scene::Sample::escape_value);
  } else if (channel == scene::Channel::Count) {
    std::ranges::transform(samples, first, values.begin(), count_of);
  } else if (parts_of(channel) == 2) {
    std::ranges::transform(first, planes.plane(channel, 1), values.begin(),
                           [](double x, double y) { return std::sqrt(x * x + y * y); });
  } else {
    std::ranges::copy(first, values.begin());
  }
  return values;
}

std::vector<formats::RawPixel> raw_pixels(std::span<const scene::Sample> samples,
                                          const scene::ChannelPlanes& planes) {
  const std::span<const float> x = planes.plane(scene::Channel::Distance);
  const std::span<const float> y = planes.plane(scene::Channel::Distance, 1);
  std::vector<formats::RawPixel> pixels(samples.size());
  for (std::size_t i = 0; i < samples.size(); ++i) {
    if (!samples[i].escaped()) continue;
    pixels[i] = {samples[i].count(), static_cast<float>(samples[i].fraction()), x.empty() ? 0 : x[i],
                 y.empty() ? 0 : y[i]};
  }
  return pixels;
}

scene::ChannelSet further_channels(const scene::Scene& scene) {
  scene::ChannelSet further = scene::without_missing(scene::channels_of(scene).set, scene.fractal);
  further.remove(scene::Channel::Distance);
  return further;
}

std::vector<std::string> exr_names(scene::ChannelSet further) {
  std::vector<std::string> names;
  for (const scene::Channel channel : scene::all_channels()) {
    if (further.plane_of(channel) < 0) continue;
    // Kalles Fraktaler and Fraktaler 3 have a name for the angle only.
    const std::string name(channel == scene::Channel::Angle ? "T" : scene::name_of(channel));
    names.push_back(parts_of(channel) == 2 ? name + "_re" : name);
    if (parts_of(channel) == 2) names.push_back(name + "_im");
  }
  return names;
}

std::vector<float> interleaved(scene::ChannelSet further, std::span<const scene::Sample> samples,
                               const scene::ChannelPlanes& planes) {
  const std::size_t stride = further.planes();
  std::vector<float> values(stride * samples.size());
  for (const scene::Channel channel : scene::all_channels()) {
    if (further.plane_of(channel) < 0) continue;
    for (int part = 0; part < parts_of(channel); ++part) {
      const std::span<const float> plane = planes.plane(channel, part);
      float* const first = &values[further.plane_of(channel) + part];
      for (std::size_t i = 0; i < plane.size(); ++i) {
        first[i * stride] =
            channel == scene::Channel::Count ? static_cast<float>(count_of(samples[i], plane[i])) : plane[i];
      }
    }
  }
  return values;
}

}  // namespace mandelscope::output
