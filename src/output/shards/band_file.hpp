#pragma once

#include <filesystem>

#include "output/picture/band.hpp"

// A band as a piece of a poster: its iteration limit, then its planes in zlib blocks, each after its length.
namespace mandelscope::output {

void write_band(const std::filesystem::path& path, const Band& band, ThreadPool& pool);

// Throws InputError if the file is damaged, or does not hold those planes of a band of that size.
Band read_band(const std::filesystem::path& path, Region region, Planes planes, ThreadPool& pool);

}  // namespace mandelscope::output
