#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>

#include "base/error.hpp"
#include "formats/open.hpp"
#include "modules.hpp"
#include "platform/atomic_file.hpp"
#include "platform/read_file.hpp"

namespace mandelscope {

inline std::filesystem::path sample(std::string_view name) {
  return std::filesystem::path(SAMPLES_FOLDER) / name;
}

inline std::string sample_text(std::string_view name) {
  return read_file(sample(name), kMaxTextBytes);
}

inline Scene scene_of(std::string_view text, std::string_view entry = {}) {
  return open_text(text, entry).scene.value();
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

// Whether the text is refused with a message that has all these parts.
inline testing::AssertionResult is_refused(std::string_view text,
                                           std::initializer_list<std::string_view> parts) {
  try {
    open_text(text);
  } catch (const InputError& error) {
    for (const std::string_view part : parts) {
      if (std::string_view(error.what()).find(part) == std::string_view::npos) {
        return testing::AssertionFailure() << "'" << part << "' is not in: " << error.what();
      }
    }
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "it opened: " << text.substr(0, 100);
}

// The arguments are where the screen's x and y axes point in the plane.
inline void expect_axes(const View& view, glm::dvec2 x_axis, glm::dvec2 y_axis) {
  for (int i = 0; i < 2; ++i) {
    EXPECT_NEAR(view.transform[0][i], x_axis[i], 1e-9);
    EXPECT_NEAR(view.transform[1][i], y_axis[i], 1e-9);
  }
}

}  // namespace mandelscope
