#include "app/forms/place_form.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "formats/text/numbers.hpp"
#include "scene/view/navigation.hpp"

namespace mandelscope::app {
namespace {

bool is_blank(const std::string& text) {
  return text.find_first_not_of(' ') == std::string::npos;
}

void read_real_field(const std::string& text, scene::Scene& scene, const formats::NoteTaker& take_note) {
  try {
    scene.view.centre.re = formats::parse_number(text);
  } catch (const InputError& not_a_number) {
    try {
      const formats::Document document = formats::open_text(text);
      scene::Scene place = formats::applied_to(scene, document);
      // The other fields still show the present fractal, so bare coordinates stay in it.
      if (document.is_coordinates && place.fractal == catalogue::Fractal()) place.fractal = scene.fractal;
      scene = place;
      if (take_note) std::ranges::for_each(document.notes, take_note);
    } catch (const InputError&) {
      throw not_a_number;
    }
  }
}

std::string transform_text(const glm::dmat2& columns) {
  return fmt::format("{}, {}, {}, {}", columns[0].x + 0.0, columns[1].x + 0.0, columns[0].y + 0.0,
                     columns[1].y + 0.0);
}

}  // namespace

PlaceForm::PlaceForm(const scene::Scene& scene)
    : fields{scene.view.centre.re.text(),
             scene.view.centre.im.text(),
             scene.view.zoom.text(),
             fmt::format("{:.6g}", scene::rotation_degrees(scene.view)),
             transform_text(scene.view.transform),
             scene.iterations ? std::to_string(*scene.iterations) : "",
             scene.fractal.julia
                 ? fmt::format("{}, {}", scene.fractal.julia->re.text(), scene.fractal.julia->im.text())
                 : ""},
      initial_(fields) {}

scene::Scene PlaceForm::applied_to(scene::Scene scene, const formats::NoteTaker& take_note) const {
  const auto read = [&](std::string_view name, std::string Fields::*field, const auto& apply) {
    if (fields.*field == initial_.*field) return;
    try {
      apply(fields.*field);
      scene::check_limits(scene);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", name, error.what()));
    }
  };
  using Text = const std::string&;
  read("Real", &Fields::re, [&](Text text) { read_real_field(text, scene, take_note); });
  read("Imaginary", &Fields::im, [&](Text text) { scene.view.centre.im = formats::parse_number(text); });
  read("Zoom", &Fields::zoom, [&](Text text) { scene.view.zoom = formats::parse_number(text); });
  read("Transform", &Fields::transform, [&](Text text) {
    scene.view.transform = is_blank(text) ? glm::dmat2(1.0) : formats::parse_transform(text);
  });
  read("Rotation", &Fields::rotation, [&](Text text) {
    scene.view = scene::with_rotation(scene.view, is_blank(text) ? 0 : formats::parse_double(text));
  });
  read("Iterations", &Fields::iterations, [&](Text text) {
    scene.iterations =
        is_blank(text) || text.starts_with("auto") ? std::nullopt : std::optional(formats::parse_count(text));
  });
  read("Julia set", &Fields::julia, [&](Text text) {
    scene.fractal.julia = is_blank(text) ? std::nullopt : std::optional(formats::parse_point(text));
  });
  return scene;
}

}  // namespace mandelscope::app
