#include "render/remedies.hpp"

#include "numeric/decimal_arithmetic.hpp"
#include "render/references/program_cache.hpp"
#include "render/references/skip_tally_cache.hpp"

namespace mandelscope::render {

Task widened(Task task) {
  program::Request request = task.program->request;
  request.is_wide = true;
  task.program = task.programs->plain(task.recurrence, request);
  return task;
}

Task in_host_doubles(Task task) {
  program::Request request = task.program->request;
  request.type = routine::NumberType::Double;
  request.has_groups = true;
  (task.reference ? request.has_tight_skips : request.is_wide) = true;
  task.method = task.reference ? Method::PerturbedDouble : Method::PlainDouble;
  task.program = task.reference ? task.programs->perturbed(*task.reference->built_for.program, request)
                                : task.programs->plain(task.recurrence, request);
  return task;
}

FurtherReference further_reference(const Task& task, glm::dvec2 point, double radius, ThreadPool& pool,
                                   const Progress& progress) {
  // A reference lies within 2^this of a pixel from its sample, and serves at least so far around it.
  constexpr double kLog2PixelShare = -32;
  const WideComplex offset(point.x, point.y, task.exponent);
  deep::ReferenceNeed need = *task.need;
  need.centre = moved(task.reference->built_for.centre, offset, need.log2_pixel + kLog2PixelShare);
  need.log2_radius = std::max(std::log2(radius) + task.exponent, need.log2_pixel + kLog2PixelShare);
  need.log2_pixel *= need.log2_pixel < 0 ? 2 : 1;
  need.steps = task.limit;
  need.program =
      task.programs->exact(task.recurrence, passes::Perturbation::has_careful_form(*task.recurrence));
  auto reference = std::make_shared<const deep::Reference>(
      deep::build_reference(need, {task.max_orbit_bytes, task.shortcuts && radius > 0}, pool, progress));
  auto tallies =
      SkipTallyCache::is_needed(*reference, task.channels)
          ? std::make_shared<const deep::SkipTallies>(deep::tally_skips(*reference, task.channels, progress))
          : nullptr;
  return {std::move(reference), std::move(tallies), offset};
}

Task following(Task task, const FurtherReference& further) {
  task.origin -= glm::dvec2(further.offset.real(task.exponent), further.offset.imag(task.exponent));
  task.reference = further.reference;
  task.skip_tallies = further.skip_tallies;
  task.program = task.programs->perturbed(*further.reference->built_for.program, task.program->request);
  return task;
}

}  // namespace mandelscope::render
