#pragma once

#include "devices/cpu/formula_machines.hpp"
#include "render/remedies.hpp"
#include "scene/sample.hpp"

namespace mandelscope::devices {

// Some samples of a grid, done again.
struct Repaired {
  std::vector<std::uint32_t> indices;
  std::vector<scene::Sample> samples;
  std::vector<float> planes;  // as those of a grid of only these samples
};

// Does doubtful samples again in doubles. If they are perturbed, it goes on with further references: first
// `known` ones, to which it adds, and then ones for ever fewer samples. At last a sample is its own
// reference, which is direct iteration.
Repaired repair_on_host(const render::Task& task, std::vector<std::uint32_t> indices,
                        std::vector<render::FurtherReference>& known, MachineCache& machines,
                        ThreadPool& pool, const Progress& progress);

// A further reference for some samples of the task's grid, at the middle one of them.
render::FurtherReference reference_among(const render::Task& task, std::span<const std::uint32_t> indices,
                                         ThreadPool& pool, const Progress& progress);

}  // namespace mandelscope::devices
