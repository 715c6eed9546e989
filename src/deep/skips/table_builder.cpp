#include "deep/skips/table_builder.hpp"

#include <algorithm>
#include <limits>

namespace mandelscope::deep {
namespace {

constexpr std::size_t kHeadReach = 4;
constexpr std::size_t kLeastSegment = 4096;
constexpr int kOrbitEnd = std::numeric_limits<int>::max();

// Untouched room costs no memory, while a copy for a moment costs twice the old size: so copy seldom.
template <typename Element>
void make_room(std::vector<Element>& elements, std::size_t more) {
  const std::size_t needed = elements.size() + more;
  if (needed > elements.capacity()) elements.reserve(needed * (needed < (1 << 22) ? 16 : 3));
}

Skip skip_of(const Series& series, std::uint32_t end) {
  const auto in_units = [](const WideComplex& value, int unit) {
    return glm::dvec2(value.real(unit), value.imag(unit));
  };
  Skip skip{series.log2_z_radius(), series.log2_c_radius(), static_cast<std::uint32_t>(series.steps), end};
  skip.a_exponent = series.a.exponent;
  skip.b_exponent =
      std::max(series.b.exponent, series.t.is_zero() ? kZeroExponent : series.t.exponent + skip.c_unit());
  skip.a = in_units(series.a, skip.a_exponent);
  skip.b = in_units(series.b, skip.b_exponent);
  skip.q = in_units(series.q, -skip.z_unit());
  skip.s = in_units(series.s, -skip.c_unit());
  skip.t = in_units(series.t, skip.b_exponent - skip.c_unit());
  return skip;
}

}  // namespace

// Past the head, leaves grow with the orbit, so that each doubling of its length takes the same memory.
std::size_t TableBuilder::leaf_reach(std::uint64_t step) const {
  return kHeadReach * std::max<std::uint64_t>(1, 3 * (step / table_.head));
}

std::size_t TableBuilder::segment_length(std::uint64_t step) const {
  return std::max(kLeastSegment, 32 * leaf_reach(step));
}

std::size_t TableBuilder::batch_size() const {
  return 8 * segment_length(added_);
}

void TableBuilder::add(const Segment& segment) {
  struct Part {
    std::size_t first;
    std::size_t end;
    SegmentRules rules;
  };
  const bool can_replay = std::hypot(table_.constant_re, table_.constant_im) < 4;
  std::vector<Part> parts;
  for (std::size_t first = 0; first < segment.points.size(); first = parts.back().end) {
    const bool in_tail = added_ >= table_.head;
    std::size_t length = std::min(segment.points.size() - first, segment_length(added_));
    if (!in_tail) length = std::min<std::size_t>(length, table_.head - added_);
    parts.push_back({first, first + length, {with_skips_ ? leaf_reach(added_) : 0, in_tail, can_replay}});
    added_ += length;
  }
  std::vector<CondensedSegment> condensed(parts.size());
  pool_.for_each(parts.size(), [&](std::size_t i) {
    condensed[i] = condense(segment, parts[i].first, parts[i].end, parts[i].rules);
  });
  for (const CondensedSegment& part : condensed) take(part);
  for (const TakenLap& lap : segment.laps) {
    const auto steps = static_cast<std::uint32_t>(lap.skip.steps + 1);
    const auto place = std::ranges::lower_bound(table_.lap_lengths, steps);
    if (place == table_.lap_lengths.end() || *place != steps) table_.lap_lengths.insert(place, steps);
  }
}

void TableBuilder::take(const CondensedSegment& segment) {
  const std::size_t base = table_.points.size();
  make_room(table_.points, segment.points.size());
  table_.points.insert(table_.points.end(), segment.points.begin(), segment.points.end());
  for (const Leaf& leaf : segment.leaves) {
    const int closeness = open_.empty() ? kOrbitEnd - 1 : -leaf.first.exponent / 2;
    close_before(closeness, table_.position_of(base + leaf.index));
    open_.push_back({leaf, closeness, 0, pending_.size()});
    open_.back().whole.index += base;
  }
}

std::uint32_t TableBuilder::finish(const WideComplex& last) {
  const std::uint32_t position = table_.position_of(table_.points.size());
  table_.points.push_back({last.re, last.im, last.exponent});
  ++added_;
  close_before(kOrbitEnd, position);
  if (!open_.empty()) store_last_skips();
  return position;
}

// The closer a point is to zero, the more it narrows a skip across it, so the later its two sides are joined.
// Runs that start equally close are joined in pairs.
void TableBuilder::close_before(int closeness, std::uint32_t end) {
  if (open_.empty()) return;
  offer_skip(end);
  while (open_.size() > 1 && open_.back().closeness < closeness) join_last_two(end);
  while (open_.size() > 1 && open_.back().closeness == closeness && open_.end()[-2].closeness == closeness &&
         open_.end()[-2].rank == open_.back().rank) {
    join_last_two(end);
    ++open_.back().rank;
  }
}

// A skip replaces a shorter one from the same point that reaches hardly more pixels.
void TableBuilder::offer_skip(std::uint32_t end) {
  const Series& series = open_.back().whole.series;
  if (series.steps == 0 || series.steps >= SHORTEST_SKIP) return;
  const Skip skip = skip_of(series, end);
  if (pending_.size() > open_.back().first_skip + 1 &&
      pending_.back().log2_z_radius < skip.log2_z_radius + 0.5F &&
      pending_.back().log2_c_radius < skip.log2_c_radius + 0.5F) {
    pending_.pop_back();
  }
  pending_.push_back(skip);
}

void TableBuilder::join_last_two(std::uint32_t end) {
  const Leaf& right = open_.back().whole;
  Series& left = open_.end()[-2].whole.series;
  left = followed_by(followed_by(left, series_along({&right.first, 1})), right.series);
  store_last_skips();
  offer_skip(end);
}

void TableBuilder::store_last_skips() {
  const std::size_t count = pending_.size() - open_.back().first_skip;
  if (count > 0) {
    table_.points[open_.back().whole.index].link += (table_.skips.size() + 1) * WAYPOINT_SPAN;
    make_room(table_.skips, count);
    std::copy_n(pending_.rbegin(), count, std::back_inserter(table_.skips));
    table_.skips.back().steps_and_mark |= SHORTEST_SKIP;
  }
  pending_.resize(open_.back().first_skip);
  open_.pop_back();
}

}  // namespace mandelscope::deep
