#pragma once

#include <map>
#include <optional>
#include <set>
#include <tuple>

#include "formula/routine/routine.hpp"

namespace mandelscope::routine {

// Joins routines into one that takes them in turn, with the state passed on in registers. Nothing is
// rearranged, so it rounds as they do one by one.
class Chain {
 public:
  // With the words of a table's row, each routine starts from the row that the one before has led to.
  explicit Chain(int row_words = 0) : row_words_(row_words) {}

  // Appends a routine. Of its outputs, only the state counts, and the flags that are asked for.
  void append(const Routine& routine);
  // That flag of the last routine must be set, or clear.
  void require(int flag, bool is_set = true);
  // It gives the last state and those flags of the last routine. It sets `all_is_well` if every requirement
  // is met. There must have been one.
  Routine finish(int all_is_well, std::initializer_list<int> flags = {}) const;

 private:
  int add(const Instruction& instruction);
  int read(Instruction input);

  int row_words_;
  int rows_ = 0;
  std::vector<Instruction> code_;
  std::map<std::tuple<Op, std::array<int, 3>, std::uint64_t>, int> known_;
  std::map<Port, int> written_;
  std::set<std::pair<int, bool>> required_;
  std::optional<int> holds_;
};

}  // namespace mandelscope::routine
