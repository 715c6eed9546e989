#pragma once

#include <string>

#include "formats/document.hpp"
#include "orbit/minibrot.hpp"
#include "output/video/video_export.hpp"

// What each command prints: one JSON object, or the same fields as lines for people.
namespace mandelscope {

enum class Style { Text, Json };

std::string describe(const PictureJob& job, const PictureReport& report, const DeviceInfo& device,
                     double total_seconds, Style style);
std::string describe(const VideoJob& job, const VideoReport& report, const DeviceInfo& device,
                     double total_seconds, Style style);
std::string describe(const Document& document, Style style);
std::string describe(const Minibrot& minibrot, Style style);
std::string describe(const DeviceList& list, Style style);

}  // namespace mandelscope
