#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "scene/tour.hpp"

namespace mandelscope::app {

// Something that a user made.
struct Work {
  // FaultyText is any text of the formula editor that has not been drawn.
  enum class Kind { Place, Look, Typed, FaultyText, Hybrid, Tour };

  Kind kind = Kind::Place;
  scene::Scene scene;  // of a look, only the look counts
  scene::Tour tour;    // only of a tour
  std::string text;    // only of faulty text: a typed formula with an error

  bool operator==(const Work&) const = default;
};

struct Draft {
  Work work;
  std::filesystem::path path;
  std::filesystem::file_time_type time;  // of the last change

  bool operator==(const Draft&) const = default;
};

// A folder for each kind of work, with an ordinary scene, look, tour or text file for each draft.
class DraftStore {
 public:
  struct Contents {
    std::vector<Draft> drafts;
    std::vector<std::string> problems;
  };

  explicit DraftStore(std::filesystem::path folder) : folder_(std::move(folder)) {}

  Contents list() const;
  // A path that no other window will use.
  std::filesystem::path new_path(Work::Kind kind) const;
  // A path that is equal for equal work, so that keeping it again adds no file.
  std::filesystem::path path_by_content(const Work& work) const;
  static void write(const Draft& draft);

 private:
  std::filesystem::path path_of(Work::Kind kind, std::uint64_t number) const;

  std::filesystem::path folder_;
};

}  // namespace mandelscope::app
