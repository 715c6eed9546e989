#pragma once

#include <map>
#include <string>

#include "formats/importer.hpp"

#include "formats/text/field.hpp"

namespace mandelscope::formats {

// A formula alone: at its home, and in the look that it asks for, if any.
Document document_of(const catalogue::Fractal& fractal);

// Finds the formulas that a parameter file names: among its own `frm:` entries, then in the .frm file that it
// names, then in any other beside it.
class FormulaFinder {
 public:
  explicit FormulaFinder(const Source& source);

  // Throws a FormulaError if there is none, or if it is damaged.
  catalogue::TypedFormula find(const Field& name, std::string_view file_name);

 private:
  struct Found {
    std::string text;
    std::filesystem::path file;  // empty for the parameter file itself
    int line = 0;
    int indent = 0;
  };

  void add(std::string_view text, const std::filesystem::path& file);

  std::filesystem::path path_;
  bool has_read_neighbours_ = false;
  std::multimap<std::string, Found> formulas_;  // by as much of the name as Fractint compares
};

}  // namespace mandelscope::formats
