#include "render/references/program_cache.hpp"

namespace mandelscope::render {

std::shared_ptr<const program::ExactProgram> ProgramCache::exact(const Recurrence& recurrence,
                                                                 bool with_series) {
  const std::scoped_lock lock(mutex_);
  auto& known = exact_[{recurrence, with_series}];
  if (!known)
    known = std::make_shared<program::ExactProgram>(
        std::make_shared<passes::Perturbation>(recurrence, with_series));
  return known;
}

std::shared_ptr<const program::Program> ProgramCache::plain(const Recurrence& recurrence,
                                                            const program::Request& request) {
  const std::scoped_lock lock(mutex_);
  auto& known = programs_[{recurrence, request}];
  if (!known) known = std::make_shared<program::Program>(plain_program(*recurrence, request));
  return known;
}

std::shared_ptr<const program::Program> ProgramCache::perturbed(const program::ExactProgram& exact,
                                                                const program::Request& request) {
  const std::scoped_lock lock(mutex_);
  auto& known = programs_[{exact.perturbation, request}];
  if (!known) known = std::make_shared<program::Program>(perturbed_program(*exact.perturbation, request));
  return known;
}

}  // namespace mandelscope::render
