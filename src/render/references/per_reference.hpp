#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "deep/reference/reference.hpp"

namespace mandelscope::render {

// A back end's own form of each reference, or of a part of one, kept while that lives.
template <typename Form, typename Source = deep::Reference>
class PerReference {
 public:
  template <typename Make>
  std::shared_ptr<const Form> find_or_make(const std::shared_ptr<const Source>& reference, const Make& make) {
    std::erase_if(forms_, [](const auto& kept) { return kept.first.expired(); });
    for (const auto& [source, form] : forms_) {
      if (source.lock() == reference) return form;
    }
    return forms_.emplace_back(reference, make()).second;
  }

 private:
  std::vector<std::pair<std::weak_ptr<const Source>, std::shared_ptr<const Form>>> forms_;
};

}  // namespace mandelscope::render
