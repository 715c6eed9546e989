#pragma once

#include <string>

#include "deep/find/minibrot.hpp"
#include "deep/find/spiral.hpp"
#include "formats/document.hpp"
#include "output/film/video_export.hpp"

// What each command prints: one JSON object, or the same fields as lines for people.
namespace mandelscope::cli {

enum class ReportStyle { Text, Json };

std::string describe(const output::PictureJob& job, const output::PictureReport& report,
                     const render::DeviceInfo& device, double total_seconds, ReportStyle style);
std::string describe(const output::VideoJob& job, const output::VideoReport& report,
                     const render::DeviceInfo& device, double total_seconds, ReportStyle style);
std::string describe(const formats::Document& document, ReportStyle style);
// `view` is where the search has led.
std::string describe(const deep::Minibrot& minibrot, const scene::View& view, ReportStyle style);
std::string describe(const deep::Spiral& spiral, const scene::View& view, ReportStyle style);
std::string describe(const devices::DeviceList& list, ReportStyle style);

}  // namespace mandelscope::cli
