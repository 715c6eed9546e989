#include "colour/channels/tally_plan.hpp"

#include <algorithm>
#include <bit>
#include <glm/trigonometric.hpp>

#include "colour/channels/scalar_tally.hpp"
#include "numeric/wide_matrix.hpp"

namespace mandelscope::colour {
namespace {

static_assert(sizeof(TallyRules) == 64);
static_assert(TRAP_LINE == static_cast<int>(scene::TrapShape::Line) &&
              TRAP_CROSS == static_cast<int>(scene::TrapShape::Cross));

#define MASK_OF_WORD(mask, member) std::uint32_t{mask},
constexpr std::array kWordMasks{TALLY_WORDS(MASK_OF_WORD, MASK_OF_WORD)};
#undef MASK_OF_WORD
static_assert(kWordMasks.size() <= TallyPlan::kMostWords);

TallyRules rules_for(const scene::ChannelSettings& settings, bool julia, glm::vec2 constant,
                     const WideMatrix& axes) {
  const scene::Trap& trap = settings.trap;
  const glm::mat2 digits(axes.values);
  return {.right_re = digits[0].x,
          .right_im = digits[0].y,
          .down_re = digits[1].x,
          .down_im = digits[1].y,
          .axes_exponent = axes.exponent,
          .c_exponent = julia ? kZeroExponent : 0,
          .constant_re = constant.x,
          .constant_im = constant.y,
          .decay = static_cast<float>(1 - 1 / settings.memory),
          .trap_shape = static_cast<int>(trap.shape),
          .trap_re = static_cast<float>(trap.centre.x),
          .trap_im = static_cast<float>(trap.centre.y),
          .trap_cosine = static_cast<float>(std::cos(glm::radians(trap.degrees))),
          .trap_sine = static_cast<float>(std::sin(glm::radians(trap.degrees))),
          .trap_radius = trap.shape == scene::TrapShape::Ring ? static_cast<float>(trap.radius) : 0,
          .trap_fade = static_cast<float>(trap.fade)};
}

}  // namespace

std::uint32_t tally_bits(scene::ChannelSet channels, bool keeps_derivative) {
  return channels.bits() |
         (channels.has(scene::Channel::Distance) && keeps_derivative ? TALLY_DERIVATIVE : 0);
}

std::size_t tally_words(std::uint32_t bits) {
  return std::ranges::count_if(kWordMasks, [&](std::uint32_t mask) { return (bits & mask) != 0; });
}

std::size_t buffer_words(std::uint32_t bits) {
  return std::max<std::size_t>(tally_words(bits), std::popcount(bits & ~TALLY_DERIVATIVE));
}

TallyPlan::TallyPlan(const scene::Channels& channels, bool keeps_derivative, bool julia, glm::dvec2 constant,
                     const glm::dmat2& axes, int exponent)
    : bits(tally_bits(channels.set, keeps_derivative)),
      rules(rules_for(channels.settings, julia, constant, WideMatrix(axes, exponent))),
      stripe_density(channels.settings.stripe_density),
      skip_words(tally_words(TALLY_OF_SKIPS(bits))) {
  for (std::size_t word = 0; word < kWordMasks.size(); ++word) {
    if ((bits & kWordMasks[word]) != 0) places[word] = static_cast<std::uint8_t>(words++);
  }
}

void TallyPlan::start(Strided tally, glm::dvec2 c) const {
  ScalarTally text(*this);
  text.store(
      text.fresh_tally(static_cast<float>(c.x), static_cast<float>(c.y), rules.c_exponent == 0 ? 1 : 0),
      tally, words);
}

bool TallyPlan::may_stop(Strided tally) const {
  ScalarTally text(*this);
  return (bits & TALLY_CYCLE) == 0 || text.has_settled(text.load(tally).cycle);
}

void TallyPlan::read_trapped(Strided tally, Strided planes) const {
  ScalarTally text(*this);
  text.store(text.trapped_readings(rules, text.load(tally)), planes);
}

void TallyPlan::read_escaped(Strided tally, const WideComplex& z, Strided planes) const {
  ScalarTally text(*this);
  text.store(text.escaped_readings(rules, text.load(tally), ScalarTally::narrowed(z)), planes);
}

void TallyPlan::read_ended(Strided tally, const WideComplex& z, float share, float extra_steps,
                           glm::vec2 gradient, Strided planes) const {
  ScalarTally text(*this);
  text.store(text.ended_readings(rules, text.load(tally), ScalarTally::narrowed(z), share, extra_steps,
                                 {gradient.x, gradient.y, 0}),
             planes);
}

}  // namespace mandelscope::colour
