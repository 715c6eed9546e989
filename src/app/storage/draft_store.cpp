#include "app/storage/draft_store.hpp"

#include <fmt/format.h>

#include <array>
#include <random>

#include "formats/open.hpp"
#include "formats/own/tour_file.hpp"
#include "platform/atomic_file.hpp"
#include "platform/read_file.hpp"

namespace mandelscope::app {
namespace {

struct DraftFormat {
  const char* folder;
  std::string_view extension;
};

// In the order of Work::Kind.
constexpr auto kDraftFormats = std::to_array<DraftFormat>({{"places", formats::kSceneExtension},
                                                           {"looks", formats::kSceneExtension},
                                                           {"formulas", formats::kSceneExtension},
                                                           {"texts", ".txt"},
                                                           {"hybrids", formats::kSceneExtension},
                                                           {"tours", formats::kTourExtension}});

std::string file_text_of(const Work& work) {
  switch (work.kind) {
    case Work::Kind::Look:
      return formats::look_file_text(work.scene.look);
    case Work::Kind::FaultyText:
      return work.text;
    case Work::Kind::Tour:
      return formats::tour_text(work.tour);
    default:
      return formats::scene_text(work.scene);
  }
}

// Member by member: g++ 12 destroys an aggregate's default members twice if a later initialiser throws.
Work parse_work(Work::Kind kind, const std::string& text) {
  Work work{kind};
  if (kind == Work::Kind::Look) {
    work.scene.look = formats::applied_to(work.scene, formats::open_text(text)).look;
  } else if (kind == Work::Kind::FaultyText) {
    work.text = text;
  } else if (kind == Work::Kind::Tour) {
    work.tour = formats::parse_tour(text);
  } else {
    work.scene = formats::parse_scene(text);
  }
  return work;
}

}  // namespace

DraftStore::Contents DraftStore::list() const {
  Contents contents;
  std::error_code ignored;
  for (std::size_t kind = 0; kind < kDraftFormats.size(); ++kind) {
    const DraftFormat& format = kDraftFormats[kind];
    for (const auto& entry : std::filesystem::directory_iterator(folder_ / format.folder, ignored)) {
      const std::filesystem::path& path = entry.path();
      if (path.extension() != format.extension) continue;
      try {
        contents.drafts.push_back(
            {parse_work(static_cast<Work::Kind>(kind), read_file(path, formats::kMaxTextBytes)), path,
             entry.last_write_time(ignored)});
      } catch (const InputError& error) {
        // Another window may have removed it just now.
        if (exists(path, ignored))
          contents.problems.push_back(fmt::format("Cannot use {}: {}", path.string(), error.what()));
      }
    }
  }
  return contents;
}

std::filesystem::path DraftStore::path_of(Work::Kind kind, std::uint64_t number) const {
  const DraftFormat& format = kDraftFormats.at(static_cast<std::size_t>(kind));
  return folder_ / format.folder / fmt::format("{:016x}{}", number, format.extension);
}

std::filesystem::path DraftStore::new_path(Work::Kind kind) const {
  std::random_device device;
  return path_of(kind, std::uniform_int_distribution<std::uint64_t>()(device));
}

std::filesystem::path DraftStore::path_by_content(const Work& work) const {
  return path_of(work.kind, std::hash<std::string>()(file_text_of(work)));
}

void DraftStore::write(const Draft& draft) {
  make_folder(draft.path.parent_path());
  // It refuses a tour that is too long to open again.
  if (draft.work.kind == Work::Kind::Tour) return formats::save_tour(draft.path, draft.work.tour);
  write_file(draft.path, file_text_of(draft.work));
}

}  // namespace mandelscope::app
