#include "formats/pasted/number_list.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "formats/text/encoding.hpp"
#include "formats/text/numbers.hpp"
#include "formats/text/text.hpp"
#include "scene/scene.hpp"

namespace mandelscope::formats {
namespace {

// A long line that ends in a digit goes on, if the next one starts with digits and has no point of its own.
std::string unwrapped(std::string_view text) {
  constexpr std::size_t kFullLine = 50;
  std::string joined;
  std::string_view previous;
  for (const std::string_view line : split(text, "\n")) {
    const std::string_view start = line.substr(0, line.find_first_of(" \t,;"));
    const bool goes_on =
        previous.ends_with('\\') ||
        (previous.size() >= kFullLine && is_digit(previous.back()) && consists_of(start, "0123456789i"));
    joined.append(goes_on ? "" : "\n").append(line);
    previous = line;
  }
  return joined;
}

// Replaces each comma that parts two numbers by a semicolon.
void mark_commas(std::string& text) {
  const auto is_inner = [&](std::size_t at) {
    return at > 0 && is_digit(text[at - 1]) && at + 1 < text.size() && is_digit(text[at + 1]);
  };
  const bool has_points = contains(text, ".");
  // Within "a + bi", commas can only group the digits, as in 0.123,456.
  const std::size_t unit = text.find_first_of("ij");
  const std::size_t sign = unit == std::string::npos ? 0 : text.find_last_of("+-", unit);
  const std::string_view real =
      trimmed(std::string_view(text).substr(0, sign == std::string::npos ? 0 : sign));
  const bool is_sum = !real.empty() && is_digit(real.back());
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == ',' && (!is_inner(at) || (has_points && !(is_sum && at < unit)))) text[at] = ';';
  }
  if (text.find_first_of(" \t\n;@ij") != std::string::npos) return;
  if (std::count(text.begin(), text.end(), ',') > 2) {
    throw InputError(excerpt(text) + " can be read in several ways: put a semicolon between the numbers");
  }
  std::replace(text.begin(), text.end(), ',', ';');
}

// Splits "a + bi" or "a - i b" at its sign, or gives nothing for other text.
std::vector<std::string> split_complex(std::string text) {
  if (std::count(text.begin(), text.end(), 'i') + std::count(text.begin(), text.end(), 'j') != 1) return {};
  std::erase_if(text, [](char letter) { return is_one_of(letter, "* "); });
  const std::size_t unit = text.find_first_of("ij");
  text.erase(unit, 1);
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (!is_one_of(text[at], "+-") || text[at - 1] == 'e') continue;
    const std::string imaginary = text.substr(text.compare(at, 2, "+-") == 0 ? at + 1 : at);
    if (unit <= at) return {imaginary, text.substr(0, at)};
    return {text.substr(0, at), imaginary.size() == 1 ? imaginary + "1" : imaginary};
  }
  return {};
}

// Spaces part the numbers, and may also group the digits of the first two.
std::vector<std::string> split_at_spaces(std::string_view text) {
  constexpr std::size_t kShortestGroup = 3;
  std::vector<std::string> numbers;
  bool grouped = false;
  for (const std::string_view word : split(text, kSpaces)) {
    const bool is_group = consists_of(word, kDigits) && !numbers.empty() && numbers.size() <= 2;
    grouped = grouped || (is_group && numbers.size() == 1 && word.size() >= kShortestGroup);
    if (is_group && grouped) {
      numbers.back() += word;
    } else {
      numbers.emplace_back(word);
    }
  }
  return numbers;
}

}  // namespace

std::vector<std::string> split_numbers(std::string_view text) {
  std::string list = lower_case(unwrapped(text));
  std::erase_if(list, [](char letter) { return is_one_of(letter, "()[]{}\""); });
  list = std::string(trimmed(list));
  mark_commas(list);
  const std::vector<std::string_view> parts = split(list, ";@\t\n");
  if (parts.empty()) return {};
  std::vector<std::string> numbers = split_complex(std::string(parts.front()));
  const std::size_t gap = list.find_first_of(";@\t\n");
  const bool is_whole_centre = parts.size() == 1 || list[gap] == '@';
  if (numbers.empty())
    numbers = is_whole_centre ? split_at_spaces(parts.front()) : std::vector{std::string(parts.front())};
  if (numbers.size() == 1 && parts.size() > 1 && is_whole_centre) numbers.emplace_back("0");
  numbers.insert(numbers.end(), parts.begin() + 1, parts.end());
  if (numbers.size() > 1 && numbers[1].ends_with('i')) numbers[1].pop_back();
  if (numbers.size() > 2 && numbers[2].ends_with('x')) numbers[2].pop_back();
  return numbers;
}

glm::dmat2 parse_transform(std::string_view text) {
  const std::string plain = plain_text(text);
  const std::vector<std::string_view> numbers =
      split(plain, contains(plain, ";") ? "; \t\n[]()" : ", \t\n[]()");
  if (numbers.size() != 4)
    throw InputError(excerpt(trimmed(plain)) + " is not four numbers, such as 1,0,0,-1");
  const auto at = [&](int index) { return parse_double(trimmed(numbers[index], ",")); };
  const scene::View view{.transform = {at(0), at(2), at(1), at(3)}};
  scene::check_limits(scene::Scene{view});
  return view.transform;
}

DecimalComplex parse_point(std::string_view text) {
  const std::string plain = plain_text(text);
  const std::vector<std::string> numbers = split_numbers(plain);
  if (numbers.size() != 2)
    throw InputError(excerpt(trimmed(plain)) + " is not two numbers, such as -0.8,0.156");
  return {parse_number(numbers[0]), parse_number(numbers[1])};
}

}  // namespace mandelscope::formats
