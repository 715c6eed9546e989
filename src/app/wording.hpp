#pragma once

#include <cstdint>
#include <string>

#include "explain/number_text.hpp"
#include "render/backend.hpp"
#include "scene/scene.hpp"
#include "scene/view/zoom_text.hpp"

// Numbers and names as the window shows them.
namespace mandelscope::app {

using explain::count_text;
using explain::shortened;

// "12 ms", "3.4 s", "5 min" or "2.5 h".
std::string duration_text(double seconds);
std::string capitalised(std::string words);
// A name as files spell it, for people: "Stained glass".
std::string in_words(std::string_view name);

// "Burning Ship", or a typed formula's name, or for lines with no name their operations.
std::string title_of(const catalogue::Fractal& fractal);

// A start or a test that was chosen for a formula in mathematics, with that formula's own letters and bars.
// It comes in Fractint's language, where bars square.
std::string in_mathematics(std::string_view choice, const catalogue::TypedFormula& formula);

// "Burning Ship, Julia set, zoom 2500". It leaves out "Mandelbrot", and spells out no operations.
std::string summary_of(const scene::Scene& scene);

// "OpenGL: NVIDIA GeForce RTX 4070", without the driver's details.
std::string device_text(const render::DeviceInfo& device);

}  // namespace mandelscope::app
