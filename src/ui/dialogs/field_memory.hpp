#pragma once

#include <functional>
#include <string>
#include <vector>

#include "app/storage/settings.hpp"

namespace mandelscope::ui {

// Keeps a dialog's fields in the settings, so that it opens as it was left.
class FieldMemory {
 public:
  FieldMemory(app::Settings& settings, std::string dialog)
      : settings_(settings), dialog_(std::move(dialog)) {}

  // Each gives the field its remembered value, if that is one that it can take. The field must outlive this.
  void keep(const char* name, std::string& field);
  void keep(const char* name, bool& field);
  void keep(const char* name, int& field, int least, int most);
  void keep(const char* name, double& field, double least, double most);

  // Once a frame.
  void store() const;

 private:
  // The remembered text, or null.
  const std::string* link(const char* name, std::function<std::string()> text);

  app::Settings& settings_;
  std::string dialog_;
  std::vector<std::pair<std::string, std::function<std::string()>>> fields_;
};

}  // namespace mandelscope::ui
