#pragma once

#include <bit>
#include <cstdint>
#include <glm/vec2.hpp>
#include <initializer_list>
#include <span>
#include <string_view>

#include "scene/channel.h"
#include "scene/look/statistic.hpp"

namespace mandelscope::catalogue {
struct Fractal;
}  // namespace mandelscope::catalogue

namespace mandelscope::scene {

// scene/channel.h gives the meaning, the unit and the range of each.
enum class Channel : std::uint32_t {
  Value = 0,  // the escape value, which is in the sample itself and has no plane
  Count = CHANNEL_COUNT,
  Distance = CHANNEL_DISTANCE,
  Stripe = CHANNEL_STRIPE,
  Triangle = CHANNEL_TRIANGLE,
  Trap = CHANNEL_TRAP,
  Angle = CHANNEL_ANGLE,
  Atom = CHANNEL_ATOM,
  Period = CHANNEL_PERIOD,
  Multiplier = CHANNEL_MULTIPLIER,
  Layer1 = CHANNEL_LAYER1,
  Layer2 = CHANNEL_LAYER2,
  Layer3 = CHANNEL_LAYER3,
  Layer4 = CHANNEL_LAYER4,
  Layer5 = CHANNEL_LAYER5,
  Layer6 = CHANNEL_LAYER6,
  Layer7 = CHANNEL_LAYER7,
  Layer8 = CHANNEL_LAYER8,
  Density = 1U << 31,  // of a Buddhabrot. No grid has a plane for it, and all_channels leaves it out
};

// The channels that hold a Statistic. A channel's place here is its *slot*.
inline constexpr std::array kStatisticChannels{
    Channel::Stripe, Channel::Triangle, Channel::Trap,   Channel::Angle,  Channel::Layer1, Channel::Layer2,
    Channel::Layer3, Channel::Layer4,   Channel::Layer5, Channel::Layer6, Channel::Layer7, Channel::Layer8};
inline constexpr std::size_t kFirstLayerSlot = 4;

std::span<const Channel> all_channels();
// The name as --channel takes it: "value", "distance"...
std::string_view name_of(Channel channel);

class ChannelSet {
 public:
  ChannelSet() = default;
  ChannelSet(std::initializer_list<Channel> channels) {
    for (const Channel channel : channels) add(channel);
  }

  void add(Channel channel) { bits_ |= bits_of(channel); }
  void remove(Channel channel) { bits_ &= ~bits_of(channel); }
  bool has(Channel channel) const { return (bits_ & bits_of(channel)) == bits_of(channel); }
  bool has_any(ChannelSet others) const { return (bits_ & others.bits_) != 0; }
  bool empty() const { return bits_ == 0; }
  std::uint32_t bits() const { return bits_; }

  int planes() const { return std::popcount(bits_); }
  // The first plane of a channel, or -1 if it has none here.
  int plane_of(Channel channel) const {
    const std::uint32_t own = bits_ & bits_of(channel);
    return own == 0 ? -1 : std::popcount(bits_ & ~own & (own - 1));
  }

  ChannelSet& operator|=(ChannelSet others) {
    bits_ |= others.bits_;
    return *this;
  }
  auto operator<=>(const ChannelSet&) const = default;

 private:
  static std::uint32_t bits_of(Channel channel) { return static_cast<std::uint32_t>(channel); }

  std::uint32_t bits_ = 0;
};

enum class TrapShape { Point, Line, Cross, Ring };

// The names as files spell them, in the order of the enum.
std::span<const std::string_view> trap_shape_names();

struct Trap {
  static constexpr double kMaxReach = 256;  // of the centre's parts and the radius

  TrapShape shape = TrapShape::Cross;
  glm::dvec2 centre{0.0};
  double radius = 1;   // of a ring
  double degrees = 0;  // of a line or a cross, anticlockwise from the real axis
  // From 0 to 1. A point of the orbit counts as this much further away for each step that follows it. With 0
  // a deep view is nearly flat, since its pixels share most of their orbit.
  double fade = 0.002;

  bool operator==(const Trap&) const = default;
};

// What can be set of the built-in statistics.
struct ChannelSettings {
  static constexpr int kMaxStripeDensity = 16;
  static constexpr double kMaxMemory = 4096;

  int stripe_density = 5;  // from 1: a stripe term is (1 + sin(density * arg z)) / 2
  // From 1: each step that follows a term of an average multiplies its weight by 1 - 1 / memory. A longer
  // memory gives broader and fainter features at depth, and the classic plain mean in shallow views.
  double memory = 24;
  Trap trap;

  bool operator==(const ChannelSettings&) const = default;
};

// What to compute beside the escape value.
struct Channels {
  ChannelSet set;
  // By slot. Those that are not in the set are blank, so that requests for the same values compare equal.
  std::array<Statistic, kStatisticChannels.size()> statistics{};

  void remove(Channel channel);
  // Whether a grid that has these also has all that `wanted` asks for.
  bool covers(const Channels& wanted) const;

  bool operator==(const Channels&) const = default;
};

// Why a fractal has no such channel, as the end of a sentence. Empty if it has.
std::string_view why_missing(Channel channel, const catalogue::Fractal& fractal);
// The set without the channels that the fractal lacks.
ChannelSet without_missing(ChannelSet channels, const catalogue::Fractal& fractal);

// A grid's planes on the host.
struct ChannelPlanes {
  ChannelSet set;
  std::span<const float> values;

  // A value for each sample, row by row. Empty if the grid lacks the channel. Part 1 is y, or the imaginary.
  std::span<const float> plane(Channel channel, int part = 0) const {
    if (set.plane_of(channel) < 0) return {};
    const std::size_t samples = values.size() / set.planes();
    return values.subspan((set.plane_of(channel) + part) * samples, samples);
  }
};

}  // namespace mandelscope::scene
