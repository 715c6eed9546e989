#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "scene/look/look.hpp"

namespace mandelscope::app {

struct KeptColours {
  std::string name;
  scene::Look look;  // of a palette: the default look with that palette
  std::filesystem::path path;
};

// The user's looks, palettes and number keys. Each is a look file of its own, written whole, so instances
// that run at once cannot lose each other's.
class ColourLibrary {
 public:
  enum class Shelf { Looks, Palettes };
  static constexpr int kKeys = 9;

  struct Contents {
    std::vector<KeptColours> looks;  // by name
    std::vector<KeptColours> palettes;
    std::vector<std::string> problems;
    std::vector<std::string> notes;  // what the files hold that was left out
  };

  explicit ColourLibrary(std::filesystem::path folder) : folder_(std::move(folder)) {}

  Contents list() const;
  // If other colours have that name, a number is added to it.
  void keep(Shelf shelf, const std::string& name, const scene::Look& look) const;
  // Keeps them likewise, unless the shelf has those colours under any name.
  void keep_if_new(Shelf shelf, const std::string& name, const scene::Look& look) const;
  static void remove(const KeptColours& colours);

  // Keys count from 1. One that was never set has the preset of that number. Throws InputError for damage.
  scene::Look favourite(int key) const;
  void set_favourite(int key, const scene::Look& look) const;

 private:
  std::filesystem::path folder_of(Shelf shelf) const;
  std::filesystem::path favourite_path(int key) const;
  std::vector<KeptColours> read(Shelf shelf, Contents& reports) const;
  std::vector<std::string> names_of(Shelf shelf, const scene::Look& look) const;

  std::filesystem::path folder_;
};

}  // namespace mandelscope::app
