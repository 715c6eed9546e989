#pragma once

#include <memory>

#include "formula/routine/routine.hpp"

namespace mandelscope::routine {

// The most samples that a machine takes at once. Each word of a sample's bank is a row of that many lanes.
inline constexpr std::size_t kLanes = 64;
inline constexpr std::size_t kMaxFlags = 12;

// A bit for each lane, for each flag.
using Flags = std::array<std::uint64_t, kMaxFlags>;

template <typename T>
struct alignas(64) Row : std::array<T, kLanes> {};

// The words that a run reads and writes. `next` takes the new state, and may be `state` itself.
template <typename T>
struct Banks {
  const Row<T>* state = nullptr;
  Row<T>* next = nullptr;
  Row<T>* own = nullptr;
  Row<T>* result = nullptr;
  std::array<const double*, 5> shared{};  // from Bank::View on

  const double*& of(Bank bank) { return shared[static_cast<int>(bank) - static_cast<int>(Bank::View)]; }
};

// Portable interprets a routine. The others compile it to machine code, and fall back on Portable where the
// system allows none.
enum class InstructionSet { Portable, Avx2, Avx512 };

InstructionSet best_instruction_set();

// While it lives, this thread takes numbers below the normal range for zero. Many processors are slow with
// them, and a sum of wide numbers often makes one.
class FlushedDenormals {
 public:
  FlushedDenormals();
  FlushedDenormals(const FlushedDenormals&) = delete;
  FlushedDenormals& operator=(const FlushedDenormals&) = delete;
  ~FlushedDenormals();

 private:
  [[maybe_unused]] unsigned before_ = 0;
};

// Runs a routine on rows of floats or doubles. Several threads may run it at once, each with its own scratch.
template <typename T>
class LaneMachine {
 public:
  virtual ~LaneMachine() = default;

  virtual std::size_t scratch_rows() const = 0;
  // It may go on to the end of a vector, so the flags of later lanes mean nothing.
  virtual void run(const Banks<T>& banks, std::size_t lanes, Flags& flags, Row<T>* scratch) const = 0;
};

template <typename T>
std::unique_ptr<const LaneMachine<T>> make_lane_machine(const Routine& routine, InstructionSet set);

}  // namespace mandelscope::routine
