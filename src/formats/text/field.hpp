#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "numeric/decimal.hpp"

namespace mandelscope::formats {

// The file draws something that we cannot.
class FormulaError : public InputError {
 public:
  using InputError::InputError;
};

// A named value in a file of any format. Reading it as what it is not throws an InputError that names its
// line and key.
struct Field {
  std::string key;
  std::string value;
  int line = 0;
  std::vector<Field> items;  // where the value is a list

  Decimal number() const;
  Decimal coordinate() const;
  Decimal zoom() const;
  // The zoom of a view that measures this much, where one of zoom 1 measures `at_zoom_one`.
  Decimal zoom_for_extent(double at_zoom_one) const;
  double real() const;
  std::uint64_t iterations() const;
  int whole(int least, int most) const;
  bool flag() const;
  bool is(std::string_view word) const;  // in any letter case

  // A copy whose items are the parts of its value.
  Field split_at(std::string_view separators) const;
  const Field& item(std::size_t index) const;

  [[noreturn]] void refuse(std::string_view cause) const;
  [[noreturn]] void refuse_formula(std::string_view name) const;

  // Calls `read` and puts the line and key before any InputError from it.
  template <typename Read>
  auto located(Read read) const {
    try {
      return read();
    } catch (const InputError& error) {
      refuse(error.what());
    }
  }
};

// The fields of a file. Keys match in any letter case, and the first of a key counts.
class Fields {
 public:
  explicit Fields(std::vector<Field> fields) : fields_(std::move(fields)) {}

  const std::vector<Field>& all() const { return fields_; }
  const Field* find(std::string_view key) const;
  // The field, or one with that value where the file has none.
  Field get(std::string_view key, std::string_view fallback) const;
  // Throws InputError where the file has none.
  const Field& require(std::string_view key) const;

 private:
  std::vector<Field> fields_;
};

// Throws an InputError once a file has more keys, or a list more items, than kMaxValues.
void check_value_count(std::size_t count, int line);

}  // namespace mandelscope::formats
