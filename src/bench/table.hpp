#pragma once

#include <string>
#include <variant>
#include <vector>

namespace mandelscope::bench {

// Empty, text or a number.
using Cell = std::variant<std::monostate, std::string, double>;

struct Table {
  std::string name;
  std::string caption;
  std::vector<std::string> columns;  // also the keys in JSON
  std::vector<std::vector<Cell>> rows;

  // For a row that cannot run. The reason goes in the last column.
  void add_skipped(const std::string& label, const std::string& reason);
};

std::string as_text(const Table& table);
// {name: {"caption": ..., "rows": [{column: cell, ...}, ...]}, ...}
std::string as_json(const std::vector<Table>& tables);

}  // namespace mandelscope::bench
