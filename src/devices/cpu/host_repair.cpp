#include "devices/cpu/host_repair.hpp"

#include <glm/geometric.hpp>

#include "devices/cpu/patch.hpp"

namespace mandelscope::devices {
namespace {

// Their indices count from 0, in the order of the list.
std::vector<SamplePlace> places_of(const render::Task& task, std::span<const std::uint32_t> indices) {
  std::vector<SamplePlace> places;
  const auto width = static_cast<std::uint32_t>(task.framing.region.width);
  for (const std::uint32_t index : indices) {
    places.push_back(place_at(task, static_cast<int>(index % width), static_cast<int>(index / width)));
    places.back().index = static_cast<std::uint32_t>(places.size() - 1);
  }
  return places;
}

render::FurtherReference reference_at_middle(const render::Task& task, std::span<const SamplePlace> places,
                                             ThreadPool& pool, const Progress& progress) {
  const glm::dvec2 middle = places[places.size() / 2].point;
  double radius = 0;
  for (const SamplePlace& place : places) radius = std::max(radius, glm::distance(place.point, middle));
  return render::further_reference(task, middle, radius, pool, progress);
}

class HostRepair {
 public:
  HostRepair(const render::Task& task, Repaired& repaired, MachineCache& machines, ThreadPool& pool,
             const Progress& progress)
      : task_(render::in_host_doubles(task)),
        samples_(repaired.samples),
        channels_(repaired.indices),
        machines_(machines),
        pool_(pool),
        progress_(progress) {}

  std::vector<float> repair(std::vector<SamplePlace> places, std::vector<render::FurtherReference>& known) {
    channels_.adopt(task_);
    try_on(places, task_);
    for (const render::FurtherReference& further : known) try_on(places, render::following(task_, further));
    if (places.size() > kFewestProbed) {
      const render::FurtherReference further = reference_at_middle(task_, places, pool_, progress_);
      if (try_on(places, render::following(task_, further))) known.push_back(further);
    }
    divide(std::move(places));
    return {channels_.planes().begin(), channels_.planes().end()};
  }

 private:
  // A task is first tried on a few of a longer list than this.
  static constexpr std::size_t kFewestProbed = 256;
  static constexpr std::size_t kProbes = 32;
  static constexpr std::size_t kPatchPlaces = 512;

  // Each half gets a reference of its own.
  void divide(std::vector<SamplePlace> places) {
    if (places.empty()) return;
    const auto by_x = [](const SamplePlace& place) { return place.pixel.x; };
    const auto by_y = [](const SamplePlace& place) { return place.pixel.y; };
    const auto extent = [&](const auto& by) {
      return by(std::ranges::max(places, {}, by)) - by(std::ranges::min(places, {}, by));
    };
    if (extent(by_x) > extent(by_y)) {
      std::ranges::stable_sort(places, {}, by_x);
    } else {
      std::ranges::stable_sort(places, {}, by_y);
    }
    const auto middle = places.begin() + std::ssize(places) / 2;
    pool_.for_each(2, [&](std::size_t half) {
      std::vector<SamplePlace> part(half == 0 ? places.begin() : middle, half == 0 ? middle : places.end());
      if (part.empty()) return;
      const render::Task task = render::following(task_, reference_at_middle(task_, part, pool_, progress_));
      part.size() == 1 ? compute(part, task, true) : void(try_on(part, task));
      divide(std::move(part));
    });
  }

  // Leaves the samples that stay doubtful. False if the probes showed that it would not help.
  bool try_on(std::vector<SamplePlace>& places, const render::Task& task) {
    if (places.size() > kFewestProbed && task.reference) {
      std::vector<SamplePlace> probes(kProbes);
      for (std::size_t probe = 0; probe < kProbes; ++probe)
        probes[probe] = places[(2 * probe + 1) * places.size() / (2 * kProbes)];
      compute(probes, task, false);
      std::erase_if(places, [&](const SamplePlace& place) {
        return samples_[place.index].kind() != scene::SampleKind::Pending;
      });
      if (probes.size() > kProbes - kProbes / 8) return false;
    }
    compute(places, task, false);
    return true;
  }

  void compute(std::vector<SamplePlace>& places, const render::Task& task, bool has_no_doubts) {
    std::atomic<bool> has_doubts = false;
    PatchContext context{.task = task,
                         .samples = samples_,
                         .machines = machines_.of(task.program),
                         .has_doubts = &has_doubts,
                         .has_no_doubts = has_no_doubts};
    ChannelStore channels = channels_.sharing_planes(task);
    if (!task.channels.set.empty()) context.channels = &channels;
    pool_.for_each(divide_rounding_up(places.size(), kPatchPlaces), [&](std::size_t patch) {
      const std::span all = std::span(places).subspan(patch * kPatchPlaces);
      std::vector<SamplePlace> own(all.begin(), all.begin() + std::min(all.size(), kPatchPlaces));
      for (std::size_t index = 0; index < own.size(); ++index) {
        own[index].point += task.origin - task_.origin;
        own[index].block = static_cast<std::uint32_t>(index / routine::kLanes);
      }
      const std::unique_ptr<Patch> work =
          (task.reference ? make_formula_walker : make_formula_loop)(context, std::move(own));
      do progress_.throw_if_cancelled();
      while (!work->run(std::chrono::steady_clock::now() + std::chrono::milliseconds(10)));
    });
    std::erase_if(places, [&](const SamplePlace& place) {
      return samples_[place.index].kind() != scene::SampleKind::Pending;
    });
  }

  render::Task task_;
  std::span<scene::Sample> samples_;
  ChannelStore channels_;
  MachineCache& machines_;
  ThreadPool& pool_;
  const Progress& progress_;
};

}  // namespace

Repaired repair_on_host(const render::Task& task, std::vector<std::uint32_t> indices,
                        std::vector<render::FurtherReference>& known, MachineCache& machines,
                        ThreadPool& pool, const Progress& progress) {
  Repaired repaired;
  repaired.samples.resize(indices.size());
  repaired.indices = std::move(indices);
  repaired.planes =
      HostRepair(task, repaired, machines, pool, progress).repair(places_of(task, repaired.indices), known);
  return repaired;
}

render::FurtherReference reference_among(const render::Task& task, std::span<const std::uint32_t> indices,
                                         ThreadPool& pool, const Progress& progress) {
  return reference_at_middle(task, places_of(task, indices), pool, progress);
}

}  // namespace mandelscope::devices
