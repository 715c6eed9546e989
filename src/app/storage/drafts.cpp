#include "app/storage/drafts.hpp"

#include <algorithm>
#include <utility>

#include "colour/palettes/presets.hpp"
#include "formula/catalogue/classics.hpp"

namespace mandelscope::app {
namespace {

// Bounds both the writes during a drag, and what a kill can lose.
constexpr double kDraftSaveSeconds = 0.3;
// Replacing this much text at once starts a new draft. It is more than a name or a number takes.
constexpr std::size_t kDiscardedBytes = 10;

// A locked contrast belongs to its place, and is no edit of the look.
Work look_work(const scene::Look& look) {
  Work work{Work::Kind::Look};
  work.scene.look = scene::carried(look);
  work.scene.look.range = {};
  return work;
}

Work formula_work(const scene::Scene& scene) {
  return {scene.fractal.formula.typed() ? Work::Kind::Typed : Work::Kind::Hybrid,
          {.view = scene.view, .fractal = scene.fractal, .iterations = scene.iterations}};
}

Work tour_work(const scene::Tour& tour) {
  return {.kind = Work::Kind::Tour, .tour = tour};
}

// Drafts of a formula are the same work if only their views differ.
bool is_same_work(const Work& a, const Work& b) {
  if (a.kind != b.kind) return false;
  if (a.kind != Work::Kind::Typed && a.kind != Work::Kind::Hybrid) return a == b;
  return a.scene.fractal.formula == b.scene.fractal.formula;
}

bool is_worth_keeping(const Work& work) {
  const scene::Scene& scene = work.scene;
  switch (work.kind) {
    case Work::Kind::Place:
      return scene.view != catalogue::home_view(scene.fractal) || scene.fractal.julia;
    case Work::Kind::Look:
      return std::ranges::none_of(colour::presets(),
                                  [&](const colour::Preset& each) { return look_work(each.look) == work; });
    case Work::Kind::Typed:
      return std::ranges::count(catalogue::classics(), *scene.fractal.formula.typed()) == 0;
    case Work::Kind::FaultyText:
      return work.text.find_first_not_of(" \t\n") != std::string::npos;
    case Work::Kind::Hybrid:
      return catalogue::find_named(*scene.fractal.formula.lines()) == nullptr;
    case Work::Kind::Tour:
      return !work.tour.stops.empty();
  }
  return false;
}

bool discards_text(std::string_view before, std::string_view after) {
  const auto same_start = std::ranges::mismatch(before, after).in1 - before.begin();
  before.remove_prefix(same_start);
  after.remove_prefix(same_start);
  const auto different_end =
      std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first;
  return std::cmp_greater_equal(before.rend() - different_end, kDiscardedBytes);
}

bool discards_colours(const scene::Look& before, const scene::Look& after) {
  const auto stops_in = [](const scene::Look& look) {
    std::size_t stops = 0;
    for (const scene::Layer& layer : look.layers)
      stops += layer.palette.name == scene::Palette::kEditedName ? layer.palette.stops.size() : 0;
    return stops;
  };
  // Removing one stop is an ordinary edit, and thinning a gradient is not.
  return after.layers.size() < before.layers.size() || stops_in(after) + 1 < stops_in(before);
}

bool discards_a_part(const Work& before, const Work& after) {
  const catalogue::Fractal& was = before.scene.fractal;
  const catalogue::Fractal& is = after.scene.fractal;
  switch (after.kind) {
    case Work::Kind::Look:
      return discards_colours(before.scene.look, after.scene.look);
    case Work::Kind::Typed:
      return discards_text(was.formula.typed()->text(), is.formula.typed()->text()) ||
             (is.formula.typed()->arguments == is.formula.typed()->default_arguments() &&
              was.formula.typed()->arguments != was.formula.typed()->default_arguments());
    case Work::Kind::FaultyText:
      return discards_text(before.text, after.text);
    case Work::Kind::Hybrid:
      return is.formula.lines()->lines().size() < was.formula.lines()->lines().size() ||
             discards_text(was.formula.lines()->text(), is.formula.lines()->text());
    default:
      return std::ranges::any_of(before.tour.stops, [&](const scene::TourStop& stop) {
        return std::ranges::count(after.tour.stops, stop.scene, &scene::TourStop::scene) == 0;
      });
  }
}

}  // namespace

void Drafts::note_edit(const scene::Scene& before, const scene::Scene& after) {
  note(look_work(before.look), look_work(after.look));
  note(formula_work(before), formula_work(after));
}

void Drafts::note_edit(const scene::Tour& before, const scene::Tour& after) {
  note(tour_work(before), tour_work(after));
}

void Drafts::note_typing(const std::string& before, const std::string& after, bool is_pending) {
  constexpr Work::Kind kKind = Work::Kind::FaultyText;
  const Work was{.kind = kKind, .text = before};
  if (is_pending) return note(was, {.kind = kKind, .text = after});
  const auto run = runs_.extract(kKind);
  const auto file = run ? files_.find(run.mapped()) : files_.end();
  const bool is_mended = file != files_.end() && file->second.work == was && !discards_text(before, after);
  if (is_mended) put(run.mapped(), std::nullopt);
}

void Drafts::note_place(const scene::Scene& scene) {
  const Work work{Work::Kind::Place, scene};
  if (!is_worth_keeping(work)) return;
  if (!runs_.contains(work.kind)) runs_[work.kind] = store_.new_path(work.kind);
  put(runs_[work.kind], work);
}

void Drafts::note(const Work& before, const Work& after) {
  if (is_same_work(before, after)) return;
  auto run = runs_.extract(after.kind);
  if (!is_worth_keeping(after)) return;
  const auto file = run ? files_.find(run.mapped()) : files_.end();
  const bool goes_on =
      file != files_.end() && is_same_work(file->second.work, before) && !discards_a_part(before, after);
  if (!goes_on && std::ranges::count(distinct_, after, &Draft::work) > 0) return;
  put(runs_[after.kind] = goes_on ? run.mapped() : store_.new_path(after.kind), after);
}

void Drafts::keep(const scene::Scene& scene) {
  keep(scene.look);
  keep_work(formula_work(scene));
  keep_work({Work::Kind::Place, scene});
}

void Drafts::keep(const scene::Look& look) {
  keep_work(look_work(look));
}

void Drafts::keep(const scene::Tour& tour) {
  keep_work(tour_work(tour));
}

void Drafts::keep_work(const Work& work) {
  if (is_worth_keeping(work)) put(store_.path_by_content(work), work);
}

void Drafts::remove(const Work& work) {
  std::vector<std::filesystem::path> paths;
  for (const auto& [path, draft] : files_) {
    if (is_same_work(draft.work, work)) paths.push_back(path);
  }
  for (const std::filesystem::path& path : paths) put(path, std::nullopt);
}

void Drafts::put(const std::filesystem::path& path, const std::optional<Work>& work) {
  if (work) {
    unsaved_[path] = files_[path] = {*work, path, std::filesystem::file_time_type::clock::now()};
  } else {
    unsaved_[path].reset();
    files_.erase(path);
  }
  wants_saving_ = true;
  // A drag changes the newest draft on every frame, which needs no sorting.
  if (work && !distinct_.empty() && distinct_.front().path == path) {
    distinct_.front() = files_[path];
  } else {
    sort_out();
  }
}

void Drafts::sort_out() {
  std::vector<const Draft*> by_age;
  by_age.reserve(files_.size());
  for (const auto& [path, draft] : files_) by_age.push_back(&draft);
  std::ranges::sort(by_age, std::greater(), &Draft::time);
  distinct_.clear();
  for (const Draft* draft : by_age) {
    if (std::ranges::none_of(distinct_,
                             [&](const Draft& newer) { return is_same_work(newer.work, draft->work); }))
      distinct_.push_back(*draft);
  }
}

void Drafts::adopt(DraftStore::Contents contents) {
  if (contents.problems != problems_) {
    for (const std::string& problem : contents.problems) messages_.complain(problem);
  }
  problems_ = std::move(contents.problems);
  std::map<std::filesystem::path, Draft> files;
  for (const Draft& draft : contents.drafts) files[draft.path] = draft;
  for (const auto& [kind, path] : runs_) {
    if (files.contains(path) && files_.contains(path)) files[path] = files_[path];
  }
  for (const auto& [path, draft] : unsaved_) {
    if (draft) {
      files[path] = *draft;
    } else {
      files.erase(path);
    }
  }
  files_ = std::move(files);
  sort_out();
}

std::vector<std::string> Drafts::save(Changes& changes) {
  std::vector<std::string> problems;
  std::erase_if(changes, [&](const Changes::value_type& change) {
    try {
      if (change.second) {
        DraftStore::write(*change.second);
      } else {
        std::filesystem::remove(change.first);
      }
      return false;
    } catch (const std::exception& error) {
      problems.push_back(std::string("Keeping your work: ") + error.what());
      return true;
    }
  });
  return problems;
}

void Drafts::update() {
  if (!has_work_to_do() || is_job_running_ || (since_job_ && since_job_->seconds() < kDraftSaveSeconds))
    return;
  since_job_ = Stopwatch();
  is_job_running_ = true;
  wants_saving_ = false;
  jobs_.start(Job::Kind::Quiet, "Keeping your work",
              [this, store = store_, changes = unsaved_,
               lists = std::exchange(wants_listing_, false)](const Progress&) mutable {
                const std::vector<std::string> problems = save(changes);
                return
                    [this, changes, problems, contents = lists ? std::optional(store.list()) : std::nullopt] {
                      is_job_running_ = false;
                      // What failed, or has changed again, stays for the next time.
                      std::erase_if(unsaved_, [&](const Changes::value_type& each) {
                        const auto saved = changes.find(each.first);
                        return saved != changes.end() && saved->second == each.second;
                      });
                      if (!problems.empty()) messages_.complain(problems.front());
                      if (contents) adopt(*contents);
                    };
              });
}

void Drafts::save_now() {
  for (const std::string& problem : save(unsaved_)) messages_.complain(problem);
  unsaved_.clear();
}

}  // namespace mandelscope::app
