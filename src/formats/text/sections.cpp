#include "formats/text/sections.hpp"

#include <fmt/format.h>

#include "formats/text/text.hpp"

namespace mandelscope::formats {

std::vector<Field> sectioned_fields(std::string_view text) {
  constexpr std::size_t kLongestSection = 64;
  std::vector<Field> fields;
  std::string section;
  std::string_view end_of_block;
  for (const auto& [line, number] : lines_of(text)) {
    const std::size_t equals = line.find('=');
    const std::string_view value = equals == std::string_view::npos ? "" : trimmed(line.substr(equals + 1));
    if (!end_of_block.empty() && !same_word(line, end_of_block)) {
      fields.back().value.append(line) += '\n';
      continue;
    }
    end_of_block = {};
    if (same_word(line, "[endsection]")) {
      section.clear();
    } else if (line.starts_with('[')) {
      section = fmt::format("{}{}", trimmed(line.substr(0, line.find_first_of("]=")), "[ \t"),
                            value == "0" ? "" : value)
                    .substr(0, kLongestSection) +
                ".";
    } else if (equals != std::string_view::npos) {
      const std::string_view key = trimmed(line.substr(0, equals), "@ \t");
      end_of_block = value == "[" ? "]" : value.empty() && key == "gradient" ? "[endsection]" : "";
      fields.push_back({section + std::string(key), std::string(end_of_block.empty() ? value : ""), number});
      check_value_count(fields.size(), number);
    }
  }
  return fields;
}

}  // namespace mandelscope::formats
