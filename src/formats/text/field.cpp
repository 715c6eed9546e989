#include "formats/text/field.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/document.hpp"
#include "formats/text/numbers.hpp"
#include "formats/text/text.hpp"
#include "numeric/big_float.hpp"
#include "scene/scene.hpp"
#include "scene/view/limits.hpp"

namespace mandelscope::formats {
namespace {

template <typename Parse, typename Check>
auto read_checked(const Field& field, Parse parse, Check check) {
  return field.located([&] {
    auto value = parse(field.value);
    check(value);
    return value;
  });
}

}  // namespace

Decimal Field::number() const {
  return located([this] { return parse_number(value); });
}

Decimal Field::coordinate() const {
  return read_checked(*this, parse_number, scene::check_coordinate);
}

Decimal Field::zoom() const {
  return read_checked(*this, parse_number, scene::check_zoom);
}

Decimal Field::zoom_for_extent(double at_zoom_one) const {
  const Decimal extent = number();
  if (extent.is_zero() || extent.is_negative()) refuse("must be above 0");
  return located([&] {
    Decimal result = (BigFloat(at_zoom_one, 64) / BigFloat(extent, 64)).to_decimal(15);
    scene::check_zoom(result);
    return result;
  });
}

double Field::real() const {
  return located([this] { return parse_double(value); });
}

std::uint64_t Field::iterations() const {
  return read_checked(*this, parse_count, scene::check_iterations);
}

int Field::whole(int least, int most) const {
  const double given = real();
  if (given < least || given > most || given != static_cast<int>(given)) {
    refuse(fmt::format("{} is not a whole number from {} to {}", excerpt(value), least, most));
  }
  return static_cast<int>(given);
}

bool Field::flag() const {
  if (is("true") || is("yes") || is("1") || is("#t")) return true;
  if (is("false") || is("no") || is("0") || is("#f")) return false;
  refuse(excerpt(value) + " is neither true nor false");
}

bool Field::is(std::string_view word) const {
  return same_word(trimmed(value), word);
}

Field Field::split_at(std::string_view separators) const {
  Field list{key, value, line};
  const std::vector<std::string_view> parts = split(value, separators);
  check_value_count(parts.size(), line);
  for (const std::string_view part : parts) list.items.push_back({key, std::string(part), line});
  return list;
}

const Field& Field::item(std::size_t index) const {
  if (index >= items.size()) refuse(fmt::format("needs at least {} values, not {}", index + 1, items.size()));
  return items[index];
}

void Field::refuse(std::string_view cause) const {
  refuse_line(line, fmt::format("{}: {}", key, cause));
}

void Field::refuse_formula(std::string_view name) const {
  throw FormulaError(fmt::format("line {}: the formula is {}, which Mandelscope cannot draw", line, name));
}

const Field* Fields::find(std::string_view key) const {
  const auto found = std::find_if(fields_.begin(), fields_.end(),
                                  [key](const Field& field) { return same_word(field.key, key); });
  return found == fields_.end() ? nullptr : &*found;
}

Field Fields::get(std::string_view key, std::string_view fallback) const {
  const Field* field = find(key);
  return field != nullptr ? *field : Field{std::string(key), std::string(fallback)};
}

const Field& Fields::require(std::string_view key) const {
  const Field* field = find(key);
  if (field == nullptr) throw InputError(fmt::format("{} is missing", key));
  return *field;
}

void check_value_count(std::size_t count, int line) {
  if (count > kMaxValues)
    refuse_line(line, fmt::format("there are more values than the limit of {}", kMaxValues));
}

}  // namespace mandelscope::formats
