#include "formula/syntax/entries.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "formula/syntax/syntax_error.hpp"

namespace mandelscope::syntax {
namespace {

// The next brace that is in no comment, or the end.
std::size_t next_brace(std::string_view text, std::size_t from) {
  while ((from = find_unquoted(text, "{};", from)) < text.size() && text[from] == ';')
    from = text.find('\n', from);
  return std::min(from, text.size());
}

}  // namespace

std::size_t find_unquoted(std::string_view text, std::string_view letters, std::size_t from) {
  for (bool is_quoted = false; from < text.size(); ++from) {
    if (text[from] == '"') is_quoted = !is_quoted && from > 0 && text[from - 1] == '=';
    if (text[from] == '\n') is_quoted = false;
    if (!is_quoted && is_one_of(text[from], letters)) return from;
  }
  return text.size();
}

std::vector<Entry> entries_of(std::string_view text, std::size_t most) {
  constexpr std::string_view kMark = "frm:";
  const auto start_of_name = [&](std::size_t floor, std::size_t brace) {
    const std::size_t line = floor + (text.substr(floor, brace - floor).rfind('\n') + 1);
    return text.find_first_not_of(" \t", line);
  };
  std::vector<Entry> entries;
  Entry entry{.text = text};
  for (std::size_t floor = 0, open = next_brace(text, 0); open < text.size() && entries.size() < most;
       open = next_brace(text, floor)) {
    if (text[open] == '}') {
      floor = open + 1;
      continue;
    }
    std::size_t first = start_of_name(floor, open);
    entry.heading = text.substr(floor, open - floor);
    entry.is_marked = same_word(text.substr(first, kMark.size()), kMark);
    if (entry.is_marked) first += kMark.size();
    // Lines and columns are counted on from the entry before.
    const std::size_t counted = entry.text.data() - text.data();
    const SyntaxError step = SyntaxError::at(text.substr(counted), first - counted, "");
    entry.line += step.line() - 1;
    entry.indent = (step.line() == 1 ? entry.indent : 0) + step.column() - 1;
    const std::size_t next = next_brace(text, open + 1);
    entry.is_closed = next < text.size() && text[next] == '}';
    const std::size_t body_end =
        entry.is_closed || next == text.size() ? next : start_of_name(open + 1, next);
    floor = body_end + (entry.is_closed ? 1 : 0);
    entry.name = text.substr(first, text.find_first_of(" \t({", first) - first);
    entry.text = text.substr(first, floor - first);
    entry.body = text.substr(open + 1, body_end - open - 1);
    entries.push_back(entry);
  }
  return entries;
}

}  // namespace mandelscope::syntax
