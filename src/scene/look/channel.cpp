#include "scene/look/channel.hpp"

#include <algorithm>
#include <array>
#include <glm/common.hpp>

#include "formula/catalogue/situation.hpp"

namespace mandelscope::scene {
namespace {

constexpr std::array kChannels{Channel::Value,    Channel::Count,     Channel::Distance, Channel::Stripe,
                               Channel::Triangle, Channel::Trap,      Channel::Angle,    Channel::Atom,
                               Channel::Period,   Channel::Multiplier};
constexpr std::array<std::string_view, kChannels.size()> kChannelNames{
    "value", "count", "distance", "stripe", "triangle", "trap", "angle", "atom", "period", "multiplier"};

Trap normalised_trap(const Trap& trap) {
  Trap result{trap.shape, glm::clamp(trap.centre, -Trap::kMaxReach, Trap::kMaxReach)};
  if (trap.shape == TrapShape::Ring) result.radius = std::clamp(trap.radius, 0.0, Trap::kMaxReach);
  if (trap.shape == TrapShape::Line || trap.shape == TrapShape::Cross) result.degrees = trap.degrees;
  result.fade = std::clamp(trap.fade, 0.0, 1.0);
  return result;
}

}  // namespace

std::span<const Channel> all_channels() {
  return kChannels;
}

std::string_view name_of(Channel channel) {
  return kChannelNames.at(std::ranges::find(kChannels, channel) - kChannels.begin());
}

std::span<const std::string_view> trap_shape_names() {
  static constexpr std::array<std::string_view, 4> kNames{"point", "line", "cross", "ring"};
  return kNames;
}

Channels Channels::normalised() const {
  Channels result{set, {}};
  if (set.has(Channel::Stripe))
    result.settings.stripe_density =
        std::clamp(settings.stripe_density, 1, ChannelSettings::kMaxStripeDensity);
  if (set.has_any({Channel::Stripe, Channel::Triangle}))
    result.settings.memory = std::clamp(settings.memory, 1.0, ChannelSettings::kMaxMemory);
  if (set.has(Channel::Trap)) result.settings.trap = normalised_trap(settings.trap);
  return result;
}

bool Channels::covers(const Channels& wanted) const {
  return (wanted.set.bits() & ~set.bits()) == 0 &&
         Channels{wanted.set, settings}.normalised() == wanted.normalised();
}

std::string_view why_missing(Channel channel, const catalogue::Fractal& fractal) {
  if (channel != Channel::Multiplier) return {};
  if (!catalogue::recurrence_of(fractal)->is_lines) return "a typed formula may depend on more than z";
  if (!catalogue::recurrence_of(fractal)->is_conformal)
    return "the cycles of a formula that folds or mirrors have no complex derivative";
  return {};
}

}  // namespace mandelscope::scene
