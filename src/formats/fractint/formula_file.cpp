// Fractint's formula files (.frm).
#include "formats/fractint/formula_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "colour/palettes/formula_looks.hpp"
#include "colour/palettes/presets.hpp"
#include "formats/fractint/entries.hpp"
#include "formats/neighbours.hpp"
#include "formats/text/text.hpp"
#include "formula/syntax/syntax_error.hpp"

namespace mandelscope::formats {
namespace {

std::vector<Entry> formula_entries(std::string_view text) {
  std::vector<Entry> entries = limited_entries(text);
  std::erase_if(entries,
                [](const Entry& entry) { return entry.name.empty() || same_word(entry.name, "comment"); });
  return entries;
}

catalogue::TypedFormula formula_at(std::string_view text, int line, int indent, std::string_view of_file) {
  try {
    return catalogue::TypedFormula(std::string(text));
  } catch (const syntax::SyntaxError& error) {
    throw FormulaError(fmt::format("line {}{}, column {}: the formula cannot be read: {}",
                                   line + error.line() - 1, of_file,
                                   error.column() + (error.line() == 1 ? indent : 0), error.cause()));
  }
}

std::string compared_part(std::string_view name) {
  constexpr std::size_t kLongestName = 18;
  return lower_case(name.substr(0, kLongestName));
}

std::string without_comments(std::string_view text) {
  std::string code;
  for (const Line& line : lines_of(text)) code.append(line.text.substr(0, line.text.find(';'))) += '\n';
  return code;
}

// A formula's start and the colon after it may be missing.
bool looks_like_formula(std::string_view code) {
  return contains(code, "=") && (contains(code, "pixel") || contains(code, "scrnpix")) &&
         code.find_first_of(":|<>") != std::string_view::npos;
}

// A parameter file may hold formulas too, but its other entries start with its commands.
bool recognises_formulas(std::string_view text) {
  bool has_formula = false;
  for (const Entry& entry : syntax::entries_of(text, kMaxValues)) {
    if (entry.name.empty() || same_word(entry.name, "comment")) continue;
    const std::string code = lower_case(without_comments(entry.body));
    if (contains(code, "center-mag") || contains(code, "corners=") ||
        has_line(code, {"reset=", "type=formula", "colors="}))
      return false;
    has_formula = has_formula || looks_like_formula(code);
  }
  return has_formula && !contains(lower_case(without_comments(text)), "formulaname=");
}

// A formula whose name or opening brace is missing is no entry, and would be passed over as a remark.
bool starts_with_broken_entry(std::string_view before_first_entry) {
  std::string code = lower_case(without_comments(before_first_entry));
  const std::string whole = code;
  for (const Entry& entry : syntax::entries_of(whole)) {
    if (!entry.name.empty())
      std::fill_n(code.begin() + (entry.text.data() - whole.data()), entry.text.size(), ' ');
  }
  return contains(code, "}") && looks_like_formula(code);
}

Document read_formulas(const Source& source) {
  if (has_line(source.text, {"loop:"}) && has_line(source.text, {"bailout:"}))
    throw FormulaError(
        "these formulas are in the language of Ultra Fractal or Gnofract 4D; Mandelscope reads Fractint's");
  const std::vector<Entry> formulas = formula_entries(source.text);
  if (formulas.empty()) throw FormulaError("there is no formula of the form NAME { ... }");
  Document document = open_entry(formulas, source.entry, [](const Entry& entry) {
    return document_of({.formula = formula_at(entry.text, entry.line, entry.indent, "")});
  });
  document.format = "Fractint formulas";
  document.shows_whole_set = true;
  const Entry& first = formulas.front();
  const std::string_view before = source.text.substr(0, first.text.data() - source.text.data());
  if (source.entry.empty() && starts_with_broken_entry(before)) {
    document.notes.push_back(
        fmt::format("Skipped a formula before line {}: it must start with NAME {{ on one line.", first.line));
  }
  return document;
}

}  // namespace

const Importer kFormulaFile{recognises_formulas, read_formulas};

Document document_of(const catalogue::Fractal& fractal) {
  scene::Scene scene{.view = catalogue::home_view(fractal), .fractal = fractal};
  Document document;
  const catalogue::TypedFormula* typed = fractal.formula.typed();
  if (typed != nullptr) document.notes = typed->ignored_settings();
  if (std::optional<scene::Look> look = colour::own_look(fractal)) {
    scene.look = std::move(*look);
    document.palette = scene.look.base().palette;
  } else if (typed != nullptr && !typed->look().empty()) {
    try {
      colour::preset_named(typed->look());  // refuses the name, with a list of the right ones
    } catch (const InputError& error) {
      document.notes.push_back(fmt::format("The setting ';@ look' was left out: {}.", error.what()));
    }
  }
  document.scene = std::move(scene);
  return document;
}

FormulaFinder::FormulaFinder(const Source& source) : path_(source.path) {
  add(source.text, {});
}

void FormulaFinder::add(std::string_view text, const std::filesystem::path& file) {
  for (const Entry& entry : formula_entries(text)) {
    if (entry.is_marked || !file.empty())
      formulas_.emplace(compared_part(entry.name),
                        Found{std::string(entry.text), file, entry.line, entry.indent});
  }
}

catalogue::TypedFormula FormulaFinder::find(const Field& name, std::string_view file_name) {
  const std::string key = compared_part(name.value);
  if (!formulas_.contains(key) && !has_read_neighbours_) {
    has_read_neighbours_ = true;
    for (const std::filesystem::path& file : neighbours_of(path_, ".frm"))
      add(text_of_neighbour(file).value_or(""), file);
  }
  const auto [first, last] = formulas_.equal_range(key);
  if (first == last) {
    throw FormulaError(fmt::format(
        "line {}: the formula {} is neither in this file nor in a .frm file beside it{}", name.line,
        excerpt(name.value), file_name.empty() ? "" : "; it comes from " + excerpt(file_name)));
  }
  const auto meant = std::find_if(first, last, [&](const auto& each) {
    return each.second.file.empty() || is_meant_by(each.second.file, file_name);
  });
  const Found& found = (meant == last ? first : meant)->second;
  return formula_at(found.text, found.line, found.indent,
                    found.file.empty() ? "" : " of " + found.file.filename().string());
}

}  // namespace mandelscope::formats
