#include "scene/scene.hpp"

namespace mandelscope::scene {

Channel channel_of(ColourSource source) {
  switch (source) {
    case ColourSource::Count:
      return Channel::Count;
    case ColourSource::Distance:
    case ColourSource::Nearness:
      return Channel::Distance;
    case ColourSource::Stripe:
      return Channel::Stripe;
    case ColourSource::Triangle:
      return Channel::Triangle;
    case ColourSource::Trap:
    case ColourSource::InteriorTrap:
      return Channel::Trap;
    case ColourSource::Angle:
      return Channel::Angle;
    case ColourSource::AtomDomain:
    case ColourSource::InteriorAtomDomain:
      return Channel::Atom;
    case ColourSource::InteriorPeriod:
      return Channel::Period;
    case ColourSource::InteriorMultiplier:
    case ColourSource::InteriorAngle:
      return Channel::Multiplier;
    default:
      return Channel::Value;
  }
}

Channels channels_of(const Look& look) {
  Channels channels{.settings = look.channels};
  for (const Layer& layer : look.layers) {
    if (layer.opacity <= 0) continue;
    channels.set.add(channel_of(layer.source));
    // An orbit that never ends has no last step to fade from.
    if (layer.source == ColourSource::InteriorTrap) channels.settings.trap.fade = 0;
  }
  return channels;
}

}  // namespace mandelscope::scene
