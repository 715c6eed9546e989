#include "cli/values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/error.hpp"
#include "formats/text/numbers.hpp"
#include "scene/scene.hpp"
#include "scene/view/limits.hpp"

namespace mandelscope::cli {

std::function<int(std::string_view)> whole_number(int least, int most) {
  return [=](std::string_view text) {
    const auto is_within = [&](std::uint64_t count) {
      return std::cmp_less_equal(least, count) && std::cmp_less_equal(count, most);
    };
    if (text.starts_with('-') || !is_within(formats::parse_count(text))) {
      throw InputError(fmt::format("{} is past the limits: it must be from {} to {}", text, least, most));
    }
    return static_cast<int>(formats::parse_count(text));
  };
}

std::function<double(std::string_view)> real_number(double least, double most) {
  return [=](std::string_view text) {
    const double number = formats::parse_double(text);
    if (number < least || number > most) {
      throw InputError(fmt::format("{} is past the limits: it must be from {} to {}", number, least, most));
    }
    return number;
  };
}

Decimal parse_coordinate(std::string_view text) {
  Decimal coordinate = formats::parse_number(text);
  scene::check_coordinate(coordinate);
  return coordinate;
}

Decimal parse_zoom(std::string_view text) {
  Decimal zoom = formats::parse_number(text);
  scene::check_zoom(zoom);
  return zoom;
}

Size parse_size(std::string_view text) {
  const auto [width, height] = split_in_two(text, "xX", "1920x1080");
  const auto side = whole_number(1, scene::kMaxPictureSide);
  return {side(width), side(height)};
}

std::filesystem::path parse_path(std::string_view text) {
  if (text.empty()) throw InputError("the name is empty");
  return text;
}

std::size_t index_among(std::string_view text, const std::vector<std::string_view>& names) {
  const auto found = std::ranges::find(names, lower_case(text));
  if (found == names.end())
    throw InputError(fmt::format("\"{}\" is not one of {}", text, fmt::join(names, ", ")));
  return found - names.begin();
}

std::pair<std::string_view, std::string_view> split_in_two(std::string_view text, std::string_view separators,
                                                           std::string_view example) {
  const std::size_t at = text.find_first_of(separators);
  if (at == std::string_view::npos || at == 0 || at + 1 == text.size()) {
    throw InputError(fmt::format("\"{}\" does not have the form of {}", text, example));
  }
  return {text.substr(0, at), text.substr(at + 1)};
}

}  // namespace mandelscope::cli
