#pragma once

#include <cstddef>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/text/field.hpp"

// What the readers of the scene file's parts share.
namespace mandelscope::formats {

// A scene file's fields. It remembers which were asked for, so that a misspelt key does not pass in silence.
class Keys {
 public:
  explicit Keys(Fields fields) : fields_(std::move(fields)) {}

  const Field* find(std::string_view key) { return *used_.insert(fields_.find(key)).first; }
  const Field& require(std::string_view key) { return **used_.insert(&fields_.require(key)).first; }
  // Whether any key is in that table, or is that key. It does not count as asking for one.
  bool has(std::string_view table) const;
  // A sentence for each key that was never asked for.
  std::vector<std::string> notes() const;

 private:
  Fields fields_;
  std::set<const Field*> used_;
};

inline constexpr double kLargestNumber = 1e15;

double real_within(const Field& field, double least = -kLargestNumber, double most = kLargestNumber);

// The place of the field's value among the names.
std::size_t index_of_name(const Field& field, std::span<const std::string_view> names);

// "[first, second]".
std::string pair_text(double first, double second);

}  // namespace mandelscope::formats
