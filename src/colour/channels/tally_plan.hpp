#pragma once

#include <array>
#include <cstdint>
#include <glm/mat2x2.hpp>

#include "colour/channels/term.hpp"
#include "numeric/wide.hpp"
#include "scene/look/channel.hpp"

namespace mandelscope::colour {

// Words that lie `stride` apart, such as one lane's in rows of lanes. Integers are kept by their bits.
struct Strided {
  float* first = nullptr;
  std::size_t stride = 1;

  float& operator[](std::size_t word) const { return first[word * stride]; }
};

// How the tallies of a task are kept and read, one at a time. colour/channels/tally.h has the mathematics.
struct TallyPlan {
  static constexpr std::size_t kMostWords = 48;

  // A statistic that is wanted has a term.
  struct Slot {
    std::shared_ptr<const Term> term;
    StatisticRules rules{};
    scene::Statistic::Form form{};
    int stripe_density = 0;
    std::size_t place = 0;  // of its value among a tally's words. A mean's weight follows
  };

  TallyPlan() = default;
  // The sample axes are in units of 2^exponent. `constant` is the c of the reference or of the Julia set.
  // Only z^2 + c's own loops keep their derivative in the tally.
  TallyPlan(const scene::Channels& channels, bool keeps_derivative, bool julia, glm::dvec2 constant,
            const glm::dmat2& axes, int exponent);

  void start(Strided tally, glm::dvec2 c) const;
  // Whether a sample whose orbit is known to repeat may stop, with all its channels known.
  bool may_stop(Strided tally) const;
  // Each writes a sample's value to each plane. The arguments are those of colour/channels/readings.h.
  void read_trapped(Strided tally, Strided planes) const;
  void read_escaped(Strided tally, const WideComplex& z, Strided planes) const;
  void read_ended(Strided tally, const WideComplex& z, float share, float extra_steps, glm::vec2 gradient,
                  Strided planes) const;

  std::uint32_t bits = 0;  // as in colour/channels/tally_layout.h
  TallyRules rules{};
  std::array<Slot, scene::kStatisticChannels.size()> statistics;
  std::size_t c_place = 0;     // of c's parts and its size among a tally's words
  std::size_t words = 0;       // of a sample's tally
  std::size_t skip_words = 0;  // of a skip's
  // For each of TALLY_WORDS that is needed, its place among them.
  std::array<std::uint8_t, kMostWords> places{};
};

// The bits of colour/channels/tally_layout.h that are needed.
std::uint32_t tally_bits(scene::ChannelSet channels, bool keeps_derivative);
std::size_t tally_words(std::uint32_t bits);
// Enough for a sample's tally, and for its planes.
std::size_t buffer_words(std::uint32_t bits);
// What a kernel needs between colour/channels/term_begin.h and term_end.h. It holds no parameter.
std::string term_functions(const scene::Channels& channels);

}  // namespace mandelscope::colour
