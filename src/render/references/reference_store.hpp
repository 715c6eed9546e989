#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "deep/reference/reference.hpp"

namespace mandelscope::render {

// References that took long, in a folder of bounded size. Several programs may share it. It only saves time,
// so a file that is damaged or of another version is removed, and one that cannot be written is done without.
class ReferenceStore {
 public:
  struct Rules {
    std::filesystem::path folder;  // empty to keep nothing
    double least_seconds = 2;
    std::uintmax_t max_bytes = std::uintmax_t{2} << 30;
  };

  ReferenceStore(Rules rules, const deep::ReferenceOptions& options)
      : rules_(std::move(rules)), options_(options) {}

  // One that `serves`, which is shown it without its table, and of which that need uses enough to repay the
  // reading.
  std::optional<deep::Reference> load(const deep::ReferenceNeed& need,
                                      const std::function<bool(const deep::Reference&)>& serves,
                                      const Progress& progress) const;

  bool is_worth_saving(const deep::Reference& reference, double seconds) const;
  // Makes room by removing those that were used longest ago.
  void save(const deep::Reference& reference) const;

 private:
  Rules rules_;
  deep::ReferenceOptions options_;
};

}  // namespace mandelscope::render
