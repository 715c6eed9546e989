#pragma once

#include <string>

#include "formats/document.hpp"
#include "orbit/minibrot.hpp"
#include "orbit/spiral.hpp"
#include "output/video/video_export.hpp"

// What each command prints: one JSON object, or the same fields as lines for people.
namespace mandelscope {

enum class ReportStyle { Text, Json };

std::string describe(const PictureJob& job, const PictureReport& report, const DeviceInfo& device,
                     double total_seconds, ReportStyle style);
std::string describe(const VideoJob& job, const VideoReport& report, const DeviceInfo& device,
                     double total_seconds, ReportStyle style);
std::string describe(const Document& document, ReportStyle style);
// `view` is where the search has led.
std::string describe(const Minibrot& minibrot, const View& view, ReportStyle style);
std::string describe(const Spiral& spiral, const View& view, ReportStyle style);
std::string describe(const DeviceList& list, ReportStyle style);

}  // namespace mandelscope
