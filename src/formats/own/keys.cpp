#include "formats/own/keys.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "formats/text/text.hpp"
#include "formats/text/toml.hpp"

namespace mandelscope::formats {

bool Keys::has(std::string_view table) const {
  return std::ranges::any_of(fields_.all(), [&](const Field& field) {
    const std::string_view key = field.key;
    return same_word(key.substr(0, table.size()), table) &&
           (key.size() == table.size() || key[table.size()] == '.');
  });
}

std::vector<std::string> Keys::notes() const {
  std::vector<std::string> notes;
  for (const Field& field : fields_.all()) {
    if (!used_.contains(&field))
      notes.push_back(
          fmt::format("The unknown key {} on line {} was left out.", excerpt(field.key), field.line));
  }
  return notes;
}

double real_within(const Field& field, double least, double most) {
  const double value = field.real();
  if (value < least || value > most) field.refuse(fmt::format("must be from {:g} to {:g}", least, most));
  return value;
}

std::size_t index_of_name(const Field& field, std::span<const std::string_view> names) {
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (field.is(names[i])) return i;
  }
  field.refuse(fmt::format("{} is not one of {}", excerpt(field.value), fmt::join(names, ", ")));
}

std::string pair_text(double first, double second) {
  return fmt::format("[{}, {}]", toml_float(first), toml_float(second));
}

}  // namespace mandelscope::formats
