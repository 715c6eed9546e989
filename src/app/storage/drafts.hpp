#pragma once

#include <map>
#include <optional>

#include "app/jobs.hpp"
#include "app/storage/draft_store.hpp"

namespace mandelscope::app {

// Keeps what the user makes while it is being made, so that nothing has to be rescued when it is replaced.
// A run of edits rewrites one file, which no other window writes. A new run, and so a new file, starts with
// an edit of something else, or with one that throws a part away.
class Drafts {
 public:
  Drafts(std::filesystem::path folder, Jobs& jobs, Messages& messages)
      : store_(std::move(folder)), jobs_(jobs), messages_(messages) {}

  // Each takes an edit by the user. Built-in looks and formulas are not kept.
  void note_edit(const scene::Scene& before, const scene::Scene& after);
  void note_edit(const scene::Tour& before, const scene::Tour& after);
  // Text that has been drawn is kept with its scene, and pending text by itself.
  void note_typing(const std::string& before, const std::string& after, bool is_pending);
  // Updates this window's one draft of its place.
  void note_place(const scene::Scene& scene);

  // Each keeps something that is about to be replaced, and may not have come from an edit in this window.
  void keep(const scene::Scene& scene);
  void keep(const scene::Look& look);
  void keep(const scene::Tour& tour);

  // Newest first, with no two alike.
  const std::vector<Draft>& all() const { return distinct_; }
  void remove(const Work& work);
  // Takes in the drafts of other windows.
  void read_again() { wants_listing_ = true; }

  // Once a frame. A job reads and writes the files.
  void update();
  bool has_work_to_do() const { return wants_listing_ || wants_saving_; }
  // Saves at once. Call it on quitting, when the jobs have ended.
  void save_now();

 private:
  using Changes = std::map<std::filesystem::path, std::optional<Draft>>;  // nothing for a removal

  void note(const Work& before, const Work& after);
  void keep_work(const Work& work);
  void put(const std::filesystem::path& path, const std::optional<Work>& work);
  void adopt(DraftStore::Contents contents);
  void sort_out();
  // Takes out of `changes` those that fail, and gives the reasons.
  static std::vector<std::string> save(Changes& changes);

  DraftStore store_;
  Jobs& jobs_;
  Messages& messages_;
  std::map<std::filesystem::path, Draft> files_;
  std::vector<Draft> distinct_;
  std::map<Work::Kind, std::filesystem::path> runs_;  // the files that edits are going to
  Changes unsaved_;
  std::vector<std::string> problems_;
  bool wants_listing_ = true;
  bool wants_saving_ = false;
  bool is_job_running_ = false;
  std::optional<Stopwatch> since_job_;
};

}  // namespace mandelscope::app
