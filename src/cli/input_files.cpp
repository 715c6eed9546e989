#include "cli/input_files.hpp"

#include <string>

namespace mandelscope::cli {

std::vector<std::filesystem::path> further_inputs(const CommandLine& arguments,
                                                  const formats::Document& document) {
  std::vector<std::filesystem::path> files = document.named_files;
  const auto as_given = [](const std::string& text) { return text; };
  for (const char* flag : {"--look", "--palette", "--formula", "--from", "--via"}) {
    for (const std::string& text : arguments.get_all(flag, as_given)) files.emplace_back(text);
  }
  // In FILE#NAME, either part may have a # of its own.
  const std::string formula = arguments.get("--formula", as_given).value_or("");
  for (std::size_t at = formula.find('#'); at != std::string::npos; at = formula.find('#', at + 1))
    files.emplace_back(formula.substr(0, at));
  // The others are built-in names and typed text.
  std::erase_if(files, [](const std::filesystem::path& path) {
    std::error_code missing;
    return !is_regular_file(path, missing);
  });
  return files;
}

}  // namespace mandelscope::cli
