#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "orbit/reference.hpp"

namespace mandelscope {

// References that took long, in a folder of bounded size. Several programs may share it. It only saves time,
// so a file that is damaged or of another version is removed, and one that cannot be written is done without.
class ReferenceStore {
 public:
  struct Rules {
    std::filesystem::path folder;  // empty to keep nothing
    double least_seconds = 2;
    std::uintmax_t max_bytes = std::uintmax_t{2} << 30;
  };

  ReferenceStore(Rules rules, const ReferenceOptions& options)
      : rules_(std::move(rules)), options_(options) {}

  // One that `serves`, which is shown it without its table, and of which that need uses enough to repay the
  // reading.
  std::optional<Reference> load(const ReferenceNeed& need,
                                const std::function<bool(const Reference&)>& serves,
                                const Progress& progress) const;

  bool is_worth_saving(const Reference& reference, double seconds) const;
  // Makes room by removing those that were used longest ago.
  void save(const Reference& reference) const;

 private:
  Rules rules_;
  ReferenceOptions options_;
};

}  // namespace mandelscope
