#pragma once

#include <vector>

#include "base/thread_pool.hpp"
#include "deep/skips/leaves.hpp"

namespace mandelscope::deep {

// Fills a table with the points of orbits as they arrive, and joins their leaves into a tree of skips.
class TableBuilder {
 public:
  // The table's `head` and constant must be set.
  TableBuilder(OrbitTable& table, bool with_skips, ThreadPool& pool)
      : table_(table), with_skips_(with_skips), pool_(pool) {}

  // How many points `add` would like at once.
  std::size_t batch_size() const;
  void add(const Segment& segment);
  // Adds an orbit's last point, and gives its position. Points that are added later start another orbit.
  std::uint32_t finish(const WideComplex& last);

 private:
  // A tree whose parent is not known yet.
  struct Subtree {
    Leaf whole;
    int closeness = 0;           // of its first point to zero
    int rank = 0;                // it is 2^rank runs that start equally close
    std::size_t first_skip = 0;  // in pending_
  };

  std::size_t leaf_reach(std::uint64_t step) const;
  std::size_t segment_length(std::uint64_t step) const;
  void take(const CondensedSegment& segment);
  void close_before(int closeness, std::uint32_t end);
  void offer_skip(std::uint32_t end);
  void join_last_two(std::uint32_t end);
  void store_last_skips();

  OrbitTable& table_;
  bool with_skips_;
  ThreadPool& pool_;
  std::uint64_t added_ = 0;
  std::vector<Subtree> open_;
  std::vector<Skip> pending_;  // from the first point of each open subtree, the shortest first
};

}  // namespace mandelscope::deep
