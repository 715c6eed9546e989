#pragma once

#include <future>
#include <list>
#include <memory>
#include <mutex>

#include "deep/reference/reference.hpp"
#include "render/references/reference_store.hpp"

namespace mandelscope::render {

// The last few references, kept across pans, zooms and raised limits. Any thread may use it.
class ReferenceCache {
 public:
  ReferenceCache(ThreadPool& pool, const deep::ReferenceOptions& options, ReferenceStore::Rules on_disk)
      : pool_(pool), options_(options), store_(std::move(on_disk), options) {}

  // A kept reference that serves, or null. A rough one may cost the picture some accuracy.
  std::shared_ptr<const deep::Reference> find(const deep::ReferenceNeed& need, bool rough);
  std::shared_ptr<const deep::Reference> find_or_build(const deep::ReferenceNeed& need,
                                                       const Progress& progress);
  // With null, it keeps none.
  void keep_only(std::shared_ptr<const deep::Reference> reference);

 private:
  std::shared_ptr<const deep::Reference> load_or_build(const deep::ReferenceNeed& need,
                                                       const Progress& progress);

  ThreadPool& pool_;
  deep::ReferenceOptions options_;
  ReferenceStore store_;
  std::mutex mutex_;
  std::list<std::shared_ptr<const deep::Reference>> kept_;  // the latest used first
  std::list<std::future<void>> savings_;                    // last, so that they are waited for first
};

// The offset from the reference's centre to the one needed.
WideComplex offset_from(const deep::Reference& reference, const deep::ReferenceNeed& need);

}  // namespace mandelscope::render
