#include "formats/pasted/labels.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "formats/pasted/posts.hpp"
#include "formats/text/encoding.hpp"
#include "formats/text/text.hpp"

namespace mandelscope::formats {
namespace {

struct Label {
  std::string_view key;
  std::string_view words;
  bool stands_alone = false;  // after another word, as in "escape radius", it means something else
};

// Where a label has several of these words, the first here counts.
constexpr std::array kLabels = {
    Label{"re", " re real x cx cr centerx centrex xcenter xc x0 "},
    Label{"im", " im imag imaginary y cy ci centery centrey ycenter yc y0 "},
    Label{"zoom", " zoom zoomfactor magnification magn mag "},
    Label{"radius", " radius r ", true},
    Label{"height", " height dy ", true},
    Label{"size", " size width diameter span extent dx ", true},
    Label{"scale", " scale ", true},
    Label{"iterations", " iterations iteration iters iter maxiter maxiters maxiterations maxit "},
    Label{"power", " power exponent ", true},
    Label{"formula", " formula fractal ", true},
    Label{"centre",
          " centre center location position coordinates coords c look lookat point centered centred "},
};
constexpr std::string_view kFillers =
    " part of the max maximum limit count level factor view coordinate type set number value horizontal from "
    "range at on a an with and by into ";
constexpr std::string_view kOtherMeasures =
    " log log2 log10 ln exponent min minimum step ";  // as in "log zoom"
constexpr std::string_view kPlaceWords = " at around near ";
constexpr std::string_view kJuliaWords = " julia seed constant ";
constexpr std::string_view kPunctuation = " \t\n:=,;&@(){}[]\"'";
constexpr std::size_t kLongestLabel = 48;

bool is_among(std::string_view word, std::string_view words) {
  return contains(words, fmt::format(" {} ", word));
}

bool takes_one_number(std::string_view key) {
  return !key.empty() && !is_among(key, " centre formula julia ");
}

// The key for labels such as "xmin", "max x" and "real minimum", and empty for others.
std::string key_of_edge(const std::vector<std::string_view>& words) {
  const std::string label = fmt::format("{}", fmt::join(words, ""));
  for (const std::string_view edge : {"minimum", "maximum", "min", "max"}) {
    const std::size_t at = label.find(edge);
    if (at == std::string::npos) continue;
    for (const Label& axis : {kLabels[0], kLabels[1]}) {
      if (is_among(std::string(label).erase(at, edge.size()), axis.words))
        return fmt::format("{} {}", axis.key, edge.substr(0, 3));
    }
  }
  return {};
}

// Empty for an unknown label.
std::string key_of(std::string_view label) {
  label =
      label.substr(0, std::min({label.find('('), label.find(" of the image"), label.find(" relative to ")}));
  const std::vector<std::string_view> words = split(label, " \t_.-\"'");
  if (std::string edge = key_of_edge(words); !edge.empty()) return edge;
  const auto has = [&](std::string_view list) {
    return std::ranges::any_of(words, [&](std::string_view word) { return is_among(word, list); });
  };
  const auto is_known = [](std::string_view word) {
    return is_among(word, kFillers) ||
           std::ranges::any_of(kLabels, [&](const Label& known) { return is_among(word, known.words); });
  };
  if (has(kJuliaWords))
    return has(kLabels[0].words) ? "julia re" : has(kLabels[1].words) ? "julia im" : "julia";
  if (words.size() > 1 && has(kOtherMeasures)) return {};
  const bool all_known = std::ranges::all_of(words, is_known);
  for (const Label& known : kLabels) {
    // A title may come before a label, but a word after it changes its meaning, as in "zoom speed".
    if (all_known ? has(known.words) : !known.stands_alone && is_among(words.back(), known.words))
      return std::string(known.key);
  }
  return {};
}

// Whether an unknown label's name, or a number that is tiny or huge, suggests a zoom or a size.
bool may_be_size(const Field& field) {
  if (is_digit(field.value.front()) && (contains(field.value, "magnif") || contains(field.value, "zoom")))
    return true;
  const std::string_view number =
      trimmed(std::string_view(field.value).substr(0, length_of_number(field.value)), kPunctuation);
  if (!consists_of(number, "0123456789.,e+-^x* ") || !(is_digit(number.front()) || number.front() == '.'))
    return false;
  const std::vector<std::string_view> words = split(field.key, " \t_.-\"'");
  return number.find_first_of("e^") != std::string_view::npos || number.starts_with("0.0") ||
         number.starts_with(".0") || std::ranges::any_of(words, [](std::string_view word) {
           return is_among(
               word, " z w h s d m zoom level depth deep fov delta magnitude range distance magnification ");
         });
}

// The part of a link that holds its settings, as lines.
std::string settings_of_link(std::string_view link) {
  const std::size_t start = link.find_first_of("?#");
  link.remove_prefix(start != std::string_view::npos ? start + 1 : link.rfind('/') + 1);
  std::string text(link);
  std::ranges::replace_if(
      text, [](char letter) { return is_one_of(letter, "&?#"); }, ';');
  return percent_decoded(text);
}

// A link stands for its settings. One that has none, such as the source of a post, is dropped.
std::string with_links_read(std::string text) {
  for (std::size_t at = text.find("://"); at != std::string::npos; at = text.find("://", at)) {
    const std::size_t start = text.find_last_of(kSpaces, at) + 1;
    const std::string_view link =
        std::string_view(text).substr(start, text.find_first_of(kSpaces, at) - start);
    std::string settings = link.find_first_of("=,;") != std::string_view::npos ? settings_of_link(link) : "";
    settings.resize(link.size(), ' ');
    text.replace(start, link.size(), settings);
    at = start + link.size();
  }
  return text;
}

// The text in lower case, with the words of a name like maxIterations apart, and without the dashes of a
// --flag.
std::string plain_words(std::string_view text) {
  std::string words;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("\u00b1") || (rest.starts_with("--") && rest.size() > 2 && is_letter(rest[2]))) {
      words += rest.starts_with('-') ? "" : " radius ";
      ++at;
      continue;
    }
    words += rest[0];
    const bool ends_word =
        rest.size() > 1 && is_letter(rest[0]) && is_letter(rest[1]) && rest[0] >= 'a' && rest[1] < 'a';
    if (ends_word) words += '_';
  }
  return lower_case(words);
}

// The length of the label that starts with the word at that place, or 0 if the word belongs to a value.
std::size_t label_length(std::string_view text, std::size_t at, std::size_t word_length) {
  const std::string_view word = text.substr(at, word_length);
  const std::string_view rest = text.substr(at, kLongestLabel);
  const std::string_view before = text.substr(at - std::min(at, kLongestLabel), std::min(at, kLongestLabel));
  const std::size_t previous = before.find_last_not_of(" \t");
  const bool starts_line = previous == std::string_view::npos || before[previous] == '\n';
  const bool follows_digit = !starts_line && is_digit(before[previous]);
  const std::string_view after = trimmed(rest.substr(std::min(word_length, rest.size())), " \t(");
  const bool is_times = word == "x" && (after.starts_with("10^") || (at > 0 && is_digit(text[at - 1])));
  const std::size_t digits = after.find_first_not_of(kDigits);
  const bool is_by =
      word == "x" && follows_digit && digits > 2 && (digits >= after.size() || after[digits] != '.');
  if (is_times || is_by || (follows_digit && is_among(word, " i j e "))) return 0;

  if (after.starts_with("auto") && key_of(word) == "iterations") return word_length;
  const std::size_t name = rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz_0123456789");
  if (name != std::string_view::npos && trimmed(rest.substr(name), " ").starts_with('=')) return name;
  const std::size_t end = rest.find_first_of(":=\n,;&{}0123456789");
  if (end != std::string_view::npos && is_one_of(rest[end], ":=")) return end;
  const std::string_view words = trimmed(rest.substr(0, std::min(end, rest.find_first_of("+-("))), " \t.");
  const bool before_number = end != std::string_view::npos && is_digit(rest[end]);
  const bool parts_numbers = follows_digit && words.size() > 1 && !is_among(words, " to times and by ");
  if (before_number && (parts_numbers || is_among(words, kPlaceWords) || !key_of(words).empty()))
    return words.size();
  return starts_line && word != "i" ? std::max(word_length, words.size()) : 0;
}

}  // namespace

LabelledText labelled_text(std::string_view given) {
  const std::string text = without_decoration(with_links_read(plain_words(given)));
  std::vector<Field> fields = {{"centre", "", 1}};
  int line = 1;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
    for (end = at + 1; is_letter(text[at]) && is_letter(text[end]);) ++end;
    if (const std::size_t length = is_letter(text[at]) ? label_length(text, at, end - at) : 0) {
      fields.push_back({text.substr(at, length), "", line});
      check_value_count(fields.size(), line);
      end = at + length;
    } else {
      fields.back().value.append(text, at, end - at);
      if (text[at] == '\n') ++line;
    }
  }

  for (Field& field : fields) {
    if (field.value.starts_with(" - ") && takes_one_number(key_of(field.key)))
      field.refuse("its dash could be a minus sign: write a colon after the label");
    field.value = std::string(trimmed(field.value, kPunctuation));
  }
  std::erase_if(fields, [](const Field& field) {
    return field.value.empty() || (key_of(field.key) == "centre" && is_letter(field.value.front()));
  });
  const auto has_key = [&](std::string_view key) {
    return std::ranges::any_of(fields, [&](const Field& field) { return key_of(field.key) == key; });
  };
  const bool has_parts = has_key("re");
  const bool has_edges = has_key("re min");
  const bool lacks_place = !has_parts && !has_edges && !has_key("centre");
  LabelledText labelled;
  for (const Field& field : fields) {
    std::string key = key_of(field.key);
    // A title may stand before bare numbers, and may have numbers of its own.
    const bool is_list =
        contains(field.value, ".") && field.value.find_first_of(" \t\n,;ij") != std::string::npos;
    if (key.empty() && lacks_place && (&field == &fields.front() || is_among(field.key, kPlaceWords)) &&
        is_list)
      key = "centre";
    if (key == "centre" && has_parts) key.clear();
    // As in a subject line, "Re: nice spot".
    const bool is_words = field.value.size() > 1 && is_letter(field.value[0]) && is_letter(field.value[1]);
    if (takes_one_number(key) && is_words && key != "iterations") key.clear();
    if (key.empty()) {
      if (!labelled.unread_size && may_be_size(field)) labelled.unread_size = field;
      labelled.notes.push_back(fmt::format("The label {} on line {} was passed over.",
                                           excerpt(trimmed(field.key, " \t\"'")), field.line));
      continue;
    }
    const std::string_view value = field.value;
    const std::size_t length = takes_one_number(key) ? length_of_number(value) : value.size();
    labelled.known.push_back({key, std::string(trimmed(value.substr(0, length), kPunctuation)), field.line});
    if (const std::string_view rest = trimmed(value.substr(length), kPunctuation);
        !rest.empty() && rest != ".")
      labelled.notes.push_back(
          fmt::format("After the {} on line {}, {} was passed over.", key, field.line, excerpt(rest)));
  }
  return labelled;
}

}  // namespace mandelscope::formats
