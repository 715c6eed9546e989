#include "render/backend.hpp"

#include <algorithm>
#include <array>

#include "colour/channels/tally_plan.hpp"
#include "render/film/frame_maker.hpp"

namespace mandelscope::render {

std::unique_ptr<FrameMaker> Backend::make_frame_maker(Size /*size*/) {
  return nullptr;
}

std::string_view name_of(BackendKind kind) {
  return std::array{"auto", "gl", "cpu", "opencl"}.at(static_cast<std::size_t>(kind));
}

std::string_view title_of(BackendKind kind) {
  return std::array{"Automatic", "OpenGL", "CPU", "OpenCL"}.at(static_cast<std::size_t>(kind));
}

std::size_t DeviceInfo::max_samples_with(scene::ChannelSet channels) const {
  constexpr std::size_t kSavedWords = 4;
  return max_grid_samples * kSavedWords /
         std::max(kSavedWords, colour::buffer_words(colour::tally_bits(channels, true)));
}

}  // namespace mandelscope::render
