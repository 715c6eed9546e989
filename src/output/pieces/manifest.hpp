#pragma once

#include <filesystem>

#include "base/geometry.hpp"
#include "formats/text/field.hpp"
#include "scene/view/limits.hpp"

// A folder of pieces holds one file, its manifest, that says which job they belong to. It has only what the
// pieces depend on.
namespace mandelscope::output {

std::filesystem::path manifest_path(const std::filesystem::path& folder);

// A film's tour lies beside its manifest.
std::filesystem::path tour_path(const std::filesystem::path& folder);

// The keys that every kind of job has.
std::string manifest_text(std::string_view kind, Size size, int samples);
Size size_in(const formats::Fields& manifest);

// Makes the folder and its manifest, or joins in if it has the same one. Many processes may call this at
// once. Throws InputError if the folder belongs to another job.
void claim_folder(const std::filesystem::path& folder, int shards, std::string_view job_text);
// The same for another file that describes the job.
void claim_file(const std::filesystem::path& path, std::string_view text);

// Throws InputError.
formats::Fields read_manifest(const std::filesystem::path& folder);

}  // namespace mandelscope::output
