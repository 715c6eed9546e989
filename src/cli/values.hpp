#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/geometry.hpp"
#include "formats/text/text.hpp"
#include "numeric/decimal.hpp"

// The values of flags. Each parser throws an InputError that says what it expected.
namespace mandelscope::cli {

std::function<int(std::string_view)> whole_number(int least, int most);
std::function<double(std::string_view)> real_number(double least, double most);

Decimal parse_coordinate(std::string_view text);
Decimal parse_zoom(std::string_view text);
Size parse_size(std::string_view text);
std::filesystem::path parse_path(std::string_view text);

// The place of the text among the names, in any letter case.
std::size_t index_among(std::string_view text, const std::vector<std::string_view>& names);

// The names are those of the enumeration's values, in order.
template <typename Enum>
auto one_of(std::vector<std::string_view> names) {
  return [names = std::move(names)](std::string_view text) {
    return static_cast<Enum>(index_among(text, names));
  };
}

// The text before and after the first of the separators.
std::pair<std::string_view, std::string_view> split_in_two(std::string_view text, std::string_view separators,
                                                           std::string_view example);

}  // namespace mandelscope::cli
