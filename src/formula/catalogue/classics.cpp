#include "formula/catalogue/classics.hpp"

#include <algorithm>
#include <cctype>
#include <vector>

#include "formula/syntax/entries.hpp"
#include "resources/resources.hpp"

namespace mandelscope::catalogue {

std::span<const TypedFormula> classics() {
  static const std::vector<TypedFormula> all = [] {
    std::vector<TypedFormula> read;
    for (const syntax::Entry& entry : syntax::entries_of(asset("classics.frm")))
      read.emplace_back(std::string(entry.text));
    return read;
  }();
  return all;
}

std::string command_name_of(const TypedFormula& classic) {
  std::string name = classic.name();
  for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return name;
}

}  // namespace mandelscope::catalogue
