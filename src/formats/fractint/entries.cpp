#include "formats/fractint/entries.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace mandelscope::formats {
namespace {

using syntax::find_unquoted;

// A backslash at the end of a line joins the next to it, even inside a number.
std::vector<Field> words_of(const Entry& entry) {
  std::vector<Field> words;
  bool joined = false;
  for (auto [rest, number] : lines_of(entry.body)) {
    number += entry.line - 1;
    rest = trimmed(rest.substr(0, find_unquoted(rest, ";}")));
    if (rest.empty()) continue;
    const bool continues = rest.ends_with('\\');
    rest.remove_suffix(continues ? 1 : 0);
    for (; !rest.empty(); joined = false) {
      const std::string_view word = rest.substr(0, find_unquoted(rest, kSpaces));
      if (!joined || words.empty()) words.push_back({.line = number});
      words.back().value += word;
      check_value_count(words.size(), number);
      rest = trimmed(rest.substr(word.size()));
    }
    joined = continues;
  }
  return words;
}

// People put spaces round an equals sign and inside numbers, and mail programs wrap long values.
bool continues_value(const Field& field, bool awaits_value, std::string_view word) {
  if (contains(word, "=")) return false;
  const bool in_number = is_digit(word.front()) || is_one_of(word.front(), "+-./");
  return awaits_value || (!field.value.empty() && (in_number || field.key == "colors"));
}

const Entry& entry_named(const std::vector<Entry>& entries, std::string_view wanted) {
  constexpr std::size_t kListed = 20;
  // Fractint itself takes only the first word of a name.
  const auto is_close = [&](const Entry& entry) {
    return same_word(entry.name, wanted) || same_word(entry.name.substr(0, entry.name.find(' ')), wanted);
  };
  auto found =
      std::find_if(entries.begin(), entries.end(), [&](const Entry& entry) { return entry.name == wanted; });
  if (found == entries.end()) found = std::find_if(entries.begin(), entries.end(), is_close);
  if (found != entries.end()) return *found;
  std::string names;
  for (std::size_t i = 0; i < std::min(entries.size(), kListed); ++i) {
    names += (i > 0 ? ", " : "") + excerpt(entries[i].name);
  }
  throw InputError(fmt::format("there is no entry {}; the entries are {}{}", excerpt(wanted), names,
                               entries.size() > kListed ? " and more" : ""));
}

std::string about(const Entry& entry, const InputError& error) {
  return entry.name.empty() ? error.what() : fmt::format("entry {}: {}", excerpt(entry.name), error.what());
}

// A collection may begin with hundreds of entries whose formulas we lack, so only the first are named.
std::vector<std::string> notes_of_skipped(std::vector<std::string> damaged,
                                          const std::vector<std::string>& refused) {
  constexpr std::size_t kNamed = 3;
  std::vector<std::string> notes = std::move(damaged);
  const std::size_t named = std::min(refused.size(), kNamed);
  notes.insert(notes.end(), refused.begin(), refused.begin() + named);
  if (refused.size() > named) notes.push_back(fmt::format("{} more of the entries", refused.size() - named));
  for (std::string& note : notes) note = fmt::format("Skipped {}.", note);
  return notes;
}

Document read_first(const std::vector<Entry>& entries, const std::function<Document(const Entry&)>& read) {
  std::vector<std::string> damaged;
  std::vector<std::string> refused;
  for (const Entry& entry : entries) {
    try {
      Document document = read(entry);
      const std::vector<std::string> skipped = notes_of_skipped(damaged, refused);
      document.notes.insert(document.notes.begin(), skipped.begin(), skipped.end());
      return document;
    } catch (const FormulaError& error) {
      refused.push_back(about(entry, error));
    } catch (const InputError& error) {
      damaged.push_back(about(entry, error));
    }
  }
  // A damaged entry might have been drawn, so its cause is the more useful one.
  const std::string cause = damaged.empty() ? refused.front() : damaged.front();
  if (entries.size() == 1) throw InputError(cause);
  const std::string others = !damaged.empty() && !refused.empty() ? "; " + refused.front() : "";
  throw InputError(fmt::format("none of its {} entries can be opened: {}{}", entries.size(), cause, others));
}

}  // namespace

std::vector<Entry> limited_entries(std::string_view text) {
  std::vector<Entry> entries = syntax::entries_of(text, kMaxValues + 1);
  if (!entries.empty()) check_value_count(entries.size(), entries.back().line);
  return entries;
}

std::vector<Entry> parameter_entries(std::string_view text) {
  if (!contains(text, "{")) return {{.body = text}};
  std::vector<Entry> entries = limited_entries(text);
  for (Entry& entry : entries) {
    for (const Line& line : lines_of(entry.heading)) {
      const std::string_view name = trimmed(line.text.substr(0, line.text.find(';')));
      if (!name.empty()) entry.name = name;
    }
  }
  return entries;
}

std::vector<Field> fields_of(const Entry& entry) {
  if (!entry.is_closed) refuse_line(entry.line, "the entry lacks its closing brace");
  std::vector<Field> fields;
  bool awaits_value = false;
  for (const Field& item : words_of(entry)) {
    const std::string_view word = item.value;
    if (word.empty()) continue;
    if (!fields.empty() && word.starts_with('=')) {
      fields.back().value = word.substr(1);
    } else if (!fields.empty() && continues_value(fields.back(), awaits_value, word)) {
      fields.back().value += word;
    } else {
      const std::size_t equals = std::min(word.find('='), word.size());
      const std::string_view value = trimmed(word.substr(std::min(equals + 1, word.size())), "\"");
      fields.push_back({lower_case(word.substr(0, equals)), std::string(value), item.line});
    }
    awaits_value = word.ends_with('=');
  }
  return fields;
}

Document open_entry(const std::vector<Entry>& entries, std::string_view wanted,
                    const std::function<Document(const Entry&)>& read) {
  if (entries.empty())
    throw InputError("there is no entry of a place or a palette, only formulas or comments");
  const auto read_and_name = [&](const Entry& entry) {
    Document document = read(entry);
    document.entry = entry.name;
    return document;
  };
  Document document =
      read_first(wanted.empty() ? entries : std::vector{entry_named(entries, wanted)}, read_and_name);
  for (const Entry& entry : entries) {
    if (!entry.name.empty()) document.entries.emplace_back(entry.name);
  }
  return document;
}

}  // namespace mandelscope::formats
