#pragma once

#include "deep/reference/reference.hpp"
#include "render/plan/task.hpp"

// The tasks under which a doubtful sample is done again.
namespace mandelscope::render {

// The plain task with numbers that carry an exponent, and so cannot overflow.
Task widened(Task task);

// The task for the host: in doubles, wide if it is plain, and with only the skips that keep their digits.
Task in_host_doubles(Task task);

// A further reference for a task's samples, with more bits than its own.
struct FurtherReference {
  std::shared_ptr<const deep::Reference> reference;
  std::shared_ptr<const deep::SkipTallies> skip_tallies;
  WideComplex offset;  // from the task's own
};

// Builds a further reference at a point of the task, for the samples within `radius` of it. Both are in the
// task's units.
FurtherReference further_reference(const Task& task, glm::dvec2 point, double radius, ThreadPool& pool,
                                   const Progress& progress);

// The task for the same samples, following that reference.
Task following(Task task, const FurtherReference& further);

}  // namespace mandelscope::render
