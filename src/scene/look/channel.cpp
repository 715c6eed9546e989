#include "scene/look/channel.hpp"

#include <algorithm>
#include <array>

#include "formula/catalogue/situation.hpp"

namespace mandelscope::scene {
namespace {

constexpr std::array kChannels{Channel::Value,    Channel::Count,      Channel::Distance, Channel::Stripe,
                               Channel::Triangle, Channel::Trap,       Channel::Angle,    Channel::Atom,
                               Channel::Period,   Channel::Multiplier, Channel::Layer1,   Channel::Layer2,
                               Channel::Layer3,   Channel::Layer4,     Channel::Layer5,   Channel::Layer6,
                               Channel::Layer7,   Channel::Layer8};
constexpr std::array<std::string_view, kChannels.size()> kChannelNames{
    "value",      "count",  "distance", "stripe", "triangle", "trap",   "angle",  "atom",   "period",
    "multiplier", "layer1", "layer2",   "layer3", "layer4",   "layer5", "layer6", "layer7", "layer8"};

}  // namespace

std::span<const Channel> all_channels() {
  return kChannels;
}

std::string_view name_of(Channel channel) {
  if (channel == Channel::Density) return "density";
  return kChannelNames.at(std::ranges::find(kChannels, channel) - kChannels.begin());
}

std::span<const std::string_view> trap_shape_names() {
  static constexpr std::array<std::string_view, 4> kNames{"point", "line", "cross", "ring"};
  return kNames;
}

void Channels::remove(Channel channel) {
  set.remove(channel);
  for (std::size_t slot = 0; slot < statistics.size(); ++slot) {
    if (kStatisticChannels[slot] == channel) statistics[slot] = {};
  }
}

bool Channels::covers(const Channels& wanted) const {
  for (std::size_t slot = 0; slot < statistics.size(); ++slot) {
    if (wanted.set.has(kStatisticChannels[slot]) && wanted.statistics[slot] != statistics[slot]) return false;
  }
  return (wanted.set.bits() & ~set.bits()) == 0;
}

std::string_view why_missing(Channel channel, const catalogue::Fractal& fractal) {
  if (channel != Channel::Multiplier) return {};
  if (!catalogue::recurrence_of(fractal)->is_lines) return "a typed formula may depend on more than z";
  if (!catalogue::recurrence_of(fractal)->is_conformal)
    return "the cycles of a formula that folds or mirrors have no complex derivative";
  return {};
}

ChannelSet without_missing(ChannelSet channels, const catalogue::Fractal& fractal) {
  for (const Channel channel : all_channels()) {
    if (channels.has(channel) && !why_missing(channel, fractal).empty()) channels.remove(channel);
  }
  return channels;
}

}  // namespace mandelscope::scene
