#pragma once

#include "formula/passes/lower.hpp"
#include "formula/program/program.hpp"

namespace mandelscope::program {

// The words in which a sample keeps a complex number. A real one has none for its imaginary part.
struct Location {
  routine::Bank bank = routine::Bank::State;
  int first = 0;
  bool is_real = false;
  bool has_exponent = true;

  int words() const { return (is_real ? 1 : 2) + (has_exponent ? 1 : 0); }
};

// Lowers nodes into the outputs of one routine.
class Assembler {
 public:
  // `leaf_for` gives the leaves that are not bound to a location.
  using LeafSource = std::function<passes::Complex(Assembler&, graph::Value)>;

  Assembler(routine::Builder& builder, passes::Arithmetic::Options options,
            const std::map<int, Location>& locations, LeafSource leaf_for);

  bool is_wide() const { return is_wide_; }
  passes::Lowering& lowering() { return lowering_; }
  passes::Arithmetic& arithmetic() { return lowering_.arithmetic(); }
  routine::Real word(routine::Bank bank, std::size_t index) {
    return builder_.input({bank, static_cast<int>(index)});
  }
  // Wide arithmetic finds its numbers normalised, unless they are `raw`. Narrow arithmetic ignores the
  // exponent.
  passes::Complex load(Location location, bool is_raw = false);

  void put(routine::Port port, routine::Real value) { outputs.emplace_back(port, value); }
  void put(Location location, passes::Complex value);
  void put(Location location, graph::Value value) { put(location, lowering_(value)); }
  void put_result(int word, graph::Value value) {
    put({routine::Bank::Result, word}, arithmetic().narrowed(lowering_(value)).re);
  }
  void put_flag(int flag, routine::Real truth) { put({routine::Bank::Flag, flag}, truth); }
  void put_flag(int flag, graph::Value truth) { put_flag(flag, lowering_.truth_of(truth)); }
  // Puts z as RESULT_POINT, cut to the range that a tally's floats can take.
  void put_point(graph::Value z);
  // Puts FLAG_GOES_ON, from the formula's test and the z that the step ends with.
  void put_goes_on(graph::Value test, graph::Value z);

  routine::Routine finish() { return builder_.routine(outputs); }

  routine::Assignments outputs;

 private:
  routine::Builder& builder_;
  bool is_wide_;
  passes::Lowering lowering_;
};

}  // namespace mandelscope::program
