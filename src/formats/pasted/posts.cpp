#include "formats/pasted/posts.hpp"

#include <algorithm>
#include <array>

#include "formats/text/text.hpp"

namespace mandelscope::formats {
namespace {

using Spelling = std::pair<std::string_view, std::string_view>;

constexpr std::array<std::string_view, 11> kSuperscripts{"\u2070", "\u00b9", "\u00b2", "\u00b3",
                                                         "\u2074", "\u2075", "\u2076", "\u2077",
                                                         "\u2078", "\u2079", "\u207b"};
constexpr std::string_view kSuperscriptMeanings = "0123456789-";
// A power of ten loses its place when it is copied from a web page.
constexpr auto kPostSpellings = std::to_array<Spelling>({{"**", ""},
                                                         {"`", ""},
                                                         {"\u2248", "="},
                                                         {"\u2026", ""},
                                                         {"\u2022", " "},
                                                         {"\u00d710-", "x10^-"},
                                                         {"\u00d7 10-", "x10^-"},
                                                         {"x10-", "x10^-"},
                                                         {"x 10-", "x10^-"},
                                                         {" thousand times", "e3 times"},
                                                         {" million times", "e6 times"},
                                                         {" billion times", "e9 times"},
                                                         {" trillion times", "e12 times"},
                                                         {"log10 ", "log "},
                                                         {"log2 ", "log "}});
constexpr std::string_view kNameLetters = "abcdefghijklmnopqrstuvwxyz_";

// Takes one piece of decoration from the front of `rest`, and appends what stands for it. False for none.
bool take_decoration(std::string_view& rest, std::string& plain) {
  const char last = plain.empty() ? '\n' : plain.back();
  const auto at = [&](std::size_t index) { return index < rest.size() ? rest[index] : '\n'; };
  const auto replace = [&](std::size_t length, std::string_view by) {
    plain += by;
    rest.remove_prefix(std::min(length, rest.size()));
    return true;
  };
  const auto end_of_name = [&](std::size_t start) {
    return std::min(rest.substr(0, 64).find_first_not_of(kNameLetters, start), rest.size());
  };
  const auto superscript = [&] {
    return std::ranges::find_if(kSuperscripts, [&](std::string_view each) { return rest.starts_with(each); });
  };
  if (superscript() != kSuperscripts.end()) {
    plain += '^';
    for (auto each = superscript(); each != kSuperscripts.end(); each = superscript())
      replace(each->size(), kSuperscriptMeanings.substr(each - kSuperscripts.begin(), 1));
    return true;
  }
  if (rest.starts_with("**") && is_digit(last) && (is_digit(at(2)) || at(2) == '-')) return replace(2, "^");
  for (const auto& [from, to] : kPostSpellings) {
    if (rest.starts_with(from)) return replace(from.size(), to);
  }
  if (last == '\n' && is_one_of(at(0), "-*") && at(1) == ' ' && (is_letter(at(2)) || at(2) == '*'))
    return replace(2, "");
  if (is_one_of(last, kSpaces) && at(0) == '#' && is_letter(at(1))) return replace(end_of_name(1), "");
  if (rest.starts_with("</") && at(end_of_name(2)) == '>') return replace(end_of_name(2) + 1, ";");
  if (at(0) == '<' && is_letter(at(1)) && at(end_of_name(1)) == '>')
    return replace(end_of_name(1) + 1, std::string(rest.substr(1, end_of_name(1) - 1)) + "=");
  const bool ends_number =
      is_digit(last) || (is_one_of(last, "i)") && plain.size() > 1 && is_digit(plain.end()[-2]));
  const auto ends_sentence = [&](std::size_t index) {
    return at(index) == '\n' || (at(index) == ' ' && (is_letter(at(index + 1)) || at(index + 1) == '\n'));
  };
  if (ends_number && rest.starts_with("...") && (ends_sentence(3) || at(3) == ',')) return replace(3, "");
  if (ends_number && is_one_of(at(0), ".!") && ends_sentence(1)) return replace(1, ";");
  if (is_digit(last) && rest.starts_with("\u00d7 ") && is_letter(at(3))) return replace(2, "x");
  // As in "zoom: x5000".
  if (at(0) == 'x' && is_digit(at(1)) && (plain.ends_with(": ") || plain.ends_with("= ")))
    return replace(1, "");
  return false;
}

// A caption may give a number before its name, or between words.
struct Phrase {
  std::string_view before;
  std::string_view after;
  std::string_view label;
};

constexpr auto kPhrases = std::to_array<Phrase>({
    {"", " iterations", "iterations"},
    {"", " times magnification", "zoom"},
    {"", "x magnification", "zoom"},
    {"", "-fold magnification", "zoom"},
    {"", " times zoom", "zoom"},
    {"", "x zoom", "zoom"},
    {"", "-fold zoom", "zoom"},
    {"magnified ", " times", "zoom"},
    {"zoomed ", " times", "zoom"},
    {"zoomed in ", " times", "zoom"},
    {"magnified ", "x", "zoom"},
    {"zoomed ", "x", "zoom"},
    {"zoomed in ", "x", "zoom"},
    {"magnification of ", " times", "zoom"},
});

// "500 iterations" becomes "iterations=500;", unless a number or a colon follows.
std::string with_label_first(std::string_view text, const Phrase& phrase) {
  constexpr std::size_t kLongestNumber = 40;
  std::string result;
  for (std::size_t at = text.find(phrase.after); at != std::string_view::npos; at = text.find(phrase.after)) {
    result += text.substr(0, at);
    text.remove_prefix(at + phrase.after.size());
    const std::string_view rest = text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
    const std::string_view recent =
        std::string_view(result).substr(result.size() - std::min(result.size(), kLongestNumber));
    std::string number(recent.substr(recent.find_last_of(" \t\n;(") + 1));
    const std::string_view earlier = std::string_view(result).substr(0, result.size() - number.size());
    const bool has_own_value = !rest.empty() && (is_digit(rest.front()) || is_one_of(rest.front(), ":="));
    const bool is_number =
        consists_of(number, "0123456789,.e^") && is_digit(number.front()) && is_digit(number.back());
    if (!is_number || has_own_value || !earlier.ends_with(phrase.before) || earlier.ends_with(": ") ||
        earlier.ends_with("= ")) {
      result += phrase.after;
      continue;
    }
    result.resize(earlier.size() - phrase.before.size());
    if (number.size() > 4 && number.end()[-4] == ',' && !contains(number, ".")) std::erase(number, ',');
    result.append(";").append(phrase.label).append("=").append(number) += ';';
  }
  return result.append(text);
}

}  // namespace

std::string without_decoration(std::string_view text) {
  std::string plain;
  for (std::string_view rest = text; !rest.empty();) {
    if (take_decoration(rest, plain)) continue;
    plain += rest.front();
    rest.remove_prefix(1);
  }
  for (const Phrase& phrase : kPhrases) plain = with_label_first(plain, phrase);
  return plain;
}

std::size_t length_of_number(std::string_view value) {
  constexpr std::size_t kLongNumber = 20;
  for (std::size_t start = 0;;) {
    const std::size_t end = std::min(value.find('\n', start), value.size());
    const std::string_view line = value.substr(start, end - start);
    if (const std::size_t remark = std::min(line.find(';'), line.find(" ("));
        remark != std::string_view::npos)
      return start + remark;
    if (end == value.size()) return end;
    const std::string_view next = trimmed(value.substr(end + 1, value.find('\n', end + 1) - end - 1));
    const bool is_wrapped = line.size() >= kLongNumber && !contains(line, "e") && !next.empty() &&
                            is_digit(next.front()) && consists_of(next, "0123456789 +-ei\\,;");
    if (!is_wrapped && !line.ends_with('\\')) return end;
    start = end + 1;
  }
}

}  // namespace mandelscope::formats
