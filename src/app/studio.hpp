#pragma once

#include "app/jobs.hpp"
#include "app/storage/colour_library.hpp"
#include "app/storage/drafts.hpp"
#include "app/view/explorer.hpp"
#include "colour/variations.hpp"

namespace mandelscope::app {

// Choosing and keeping colours. The library's files are read and written by jobs.
class Studio {
 public:
  using Shelf = ColourLibrary::Shelf;

  Studio(ColourLibrary library, Explorer& explorer, Drafts& drafts, Jobs& jobs, Messages& messages);

  const std::vector<KeptColours>& kept_looks() const { return contents_.looks; }
  const std::vector<KeptColours>& kept_palettes() const { return contents_.palettes; }
  // The presets, and then the kept looks. The pointer changes only when they do.
  const std::shared_ptr<const std::vector<colour::Variant>>& all_looks() const { return all_looks_; }
  // Asks, for one frame, that the view be drawn small in each of those looks, or as some other variants.
  void want_miniatures() { wanted_miniatures_ = all_looks_; }
  void want_miniatures(std::shared_ptr<const std::vector<colour::Variant>> variants) {
    wanted_miniatures_ = std::move(variants);
  }
  // The looks to draw small in this frame, or null.
  const auto& wanted_miniatures() const { return wanted_miniatures_; }
  auto take_miniature_looks() { return std::exchange(wanted_miniatures_, nullptr); }
  // Takes in what other instances have kept.
  void read_again() { update({}, {}); }

  // Each is one step to undo.
  void use_look(const scene::Look& look);
  void use_palette(const scene::Palette& palette, scene::LayerIndex layer = {});
  void use_random_palette(scene::LayerIndex layer = {});
  // These two read the photograph in a job.
  void use_colours_of(const std::filesystem::path& photograph, scene::LayerIndex layer);
  void use_trap_picture(const std::filesystem::path& picture, scene::LayerIndex layer);
  // Goes to the built-in or kept palette that many places on.
  void cycle_palette(int step);
  void use_favourite(int key);

  void keep_look(const std::string& name, const scene::Look& look);
  void keep_palette(const std::string& name, scene::Palette palette);
  // The look, or else the palette, of a file that was opened. Colours that the library has are not added
  // again.
  void keep_opened(const std::string& name, const std::optional<scene::Look>& look,
                   const scene::Palette& palette);
  void remove(const KeptColours& colours);
  // The look that was on the key stays among the drafts.
  void set_favourite(int key, const scene::Look& look);

 private:
  void update(std::function<void(const ColourLibrary&)> change, std::string message);
  void adopt(ColourLibrary::Contents contents);

  ColourLibrary library_;
  Explorer& explorer_;
  Drafts& drafts_;
  Jobs& jobs_;
  Messages& messages_;
  ColourLibrary::Contents contents_;
  std::shared_ptr<const std::vector<colour::Variant>> all_looks_;
  // Jobs take turns at the files, and the listing of the latest turn counts.
  struct Turns {
    std::mutex mutex;
    int taken = 0;
  };
  std::shared_ptr<Turns> turns_ = std::make_shared<Turns>();
  int turn_adopted_ = 0;
  std::shared_ptr<const std::vector<colour::Variant>> wanted_miniatures_;
};

}  // namespace mandelscope::app
