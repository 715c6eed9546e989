#pragma once

#include <list>
#include <memory>
#include <mutex>

#include "deep/skips/skip_tallies.hpp"

namespace mandelscope::render {

// The tallies of the last few references and settings. Any thread may use it.
class SkipTallyCache {
 public:
  // Whether pixels that follow that reference need any.
  static bool is_needed(const deep::Reference& reference, const scene::Channels& channels);

  // Null if they would have to be built.
  std::shared_ptr<const deep::SkipTallies> find(const std::shared_ptr<const deep::Reference>& reference,
                                                const scene::Channels& channels);
  std::shared_ptr<const deep::SkipTallies> find_or_build(
      const std::shared_ptr<const deep::Reference>& reference, const scene::Channels& channels,
      const Progress& progress);

 private:
  struct Kept {
    std::weak_ptr<const deep::Reference> reference;
    scene::Channels channels;
    std::shared_ptr<const deep::SkipTallies> tallies;
  };

  std::mutex mutex_;
  std::list<Kept> kept_;  // the latest used first
};

}  // namespace mandelscope::render
