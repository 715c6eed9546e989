#include "formats/own/scene_file.hpp"

#include <fmt/format.h>

#include <array>

#include "formats/formulas.hpp"
#include "formats/images/picture_writer.hpp"
#include "formats/importer.hpp"
#include "formats/own/buddhabrot_table.hpp"
#include "formats/own/contrast_table.hpp"
#include "formats/own/landscape_table.hpp"
#include "formats/own/look_keys.hpp"
#include "formats/own/typed_table.hpp"
#include "formats/text/encoding.hpp"
#include "formats/text/text.hpp"
#include "formats/text/toml.hpp"
#include "formula/catalogue/classics.hpp"
#include "scene/sample_count.hpp"
#include "scene/view/limits.hpp"

namespace mandelscope::formats {
namespace {

std::string point_text(const DecimalComplex& point) {
  return fmt::format("re = \"{}\"\nim = \"{}\"\n", point.re.text(), point.im.text());
}

std::string view_text(const scene::View& view) {
  const glm::dmat2& columns = view.transform;
  std::string text = fmt::format("\n[view]\n{}zoom = \"{}\"\ntransform = [{}, {}]\n", point_text(view.centre),
                                 view.zoom.text(), pair_text(columns[0].x, columns[1].x),
                                 pair_text(columns[0].y, columns[1].y));
  if (view.warp.form != scene::Form::Flat)
    text += fmt::format("warp = \"{}\"\n", scene::name_of(view.warp.form));
  if (view.warp.mirrors > 0) text += fmt::format("mirrors = {}\n", view.warp.mirrors);
  if (view.tilt > 0) text += fmt::format("tilt = {}\n", view.tilt);
  return text;
}

std::string picture_text(const PictureSettings& picture) {
  if (picture == PictureSettings()) return "";
  std::string text = "\n[picture]\n";
  if (picture.size) text += fmt::format("size = [{}, {}]\n", picture.size->width, picture.size->height);
  if (picture.samples == scene::kAutomaticSamples) {
    text += "samples = \"auto\"\n";
  } else if (picture.samples) {
    text += fmt::format("samples = {}\n", *picture.samples);
  }
  if (picture.dpi) text += fmt::format("dpi = {}\n", *picture.dpi);
  if (picture.iterations) text += fmt::format("iterations = {}\n", *picture.iterations);
  return text;
}

class SceneReader {
 public:
  explicit SceneReader(std::string_view text) : keys_(read_toml(text)) {}

  Document read() && {
    scene::Look look = read_look(keys_, read_version());
    Document document{.format = "Mandelscope scene"};
    document.palette = look.base().palette;
    if (keys_.has("look") && !keys_.has("view") && !keys_.has("formula")) {
      document.format = "Mandelscope look";
      document.look = std::move(look);
    } else {
      document.scene = read_drawing();
      document.scene->view = read_view();
      document.scene->look = std::move(look);
      document.scene->landscape = read_landscape(keys_);
      read_buddhabrot_table(keys_, *document.scene);
      read_contrast_table(keys_, *document.scene);
      document.picture = read_picture();
      document.is_own_scene = true;
    }
    document.notes = keys_.notes();
    return document;
  }

 private:
  const Field* find(std::string_view key) { return keys_.find(key); }
  const Field& require(std::string_view key) { return keys_.require(key); }

  int read_version() {
    find("program");
    const Field& field = require("format_version");
    const int version = field.whole(1, 1'000'000);
    if (version > kSceneFormatVersion) {
      field.refuse(fmt::format("version {} is from a newer Mandelscope; this one reads up to version {}",
                               field.value, kSceneFormatVersion));
    }
    return version;
  }

  scene::Scene read_drawing() {
    scene::Scene scene;
    const Field* formula = find("formula");
    const bool says_julia = formula != nullptr && formula->is("julia");
    const bool says_mandelbrot = formula != nullptr && formula->is("mandelbrot");
    if (formula != nullptr && formula->is("typed")) {
      scene.fractal.formula =
          read_typed_table(require("typed.text"), [&](std::string_view key) { return find(key); });
    } else if (formula != nullptr && !says_julia) {
      const catalogue::TypedFormula* const classic = catalogue::find_classic(formula->value);
      scene.fractal.formula =
          classic != nullptr ? catalogue::Formula(*classic) : formula_in(*formula, formula->value);
    }
    if (says_julia || (!says_mandelbrot && keys_.has("julia.re")))
      scene.fractal.julia = {require("julia.re").coordinate(), require("julia.im").coordinate()};
    if (const Field* limit = find("iterations"); limit != nullptr && !limit->is("auto")) {
      scene.iterations = limit->iterations();
    }
    if (const Field* precision = find("precision")) {
      const std::array names = {scene::name_of(scene::Precision::Auto),
                                scene::name_of(scene::Precision::Float),
                                scene::name_of(scene::Precision::Double)};
      scene.precision = static_cast<scene::Precision>(index_of_name(*precision, names));
    }
    return scene;
  }

  scene::View read_view() {
    scene::View view{{require("view.re").coordinate(), require("view.im").coordinate()},
                     require("view.zoom").zoom()};
    if (const Field* rows = find("view.transform")) {
      for (int row = 0; row < 2; ++row) {
        for (int column = 0; column < 2; ++column)
          view.transform[column][row] = rows->item(row).item(column).real();
      }
      rows->located([&] { scene::check_limits(scene::Scene{view}); });
    }
    if (const Field* form = find("view.warp"))
      view.warp.form = static_cast<scene::Form>(index_of_name(*form, scene::kFormNames));
    if (const Field* mirrors = find("view.mirrors"))
      view.warp.mirrors = mirrors->whole(0, scene::kMaxMirrors);
    if (const Field* tilt = find("view.tilt")) {
      view.tilt = tilt->real();
      tilt->located([&] { scene::check_limits(scene::Scene{view}); });
    }
    return view;
  }

  PictureSettings read_picture() {
    PictureSettings picture;
    if (const Field* size = find("picture.size")) {
      picture.size = {size->item(0).whole(1, scene::kMaxPictureSide),
                      size->item(1).whole(1, scene::kMaxPictureSide)};
    }
    if (const Field* samples = find("picture.samples"))
      picture.samples =
          samples->is("auto") ? scene::kAutomaticSamples : samples->whole(1, scene::kMaxSamples);
    if (const Field* dpi = find("picture.dpi")) picture.dpi = dpi->whole(1, kMaxDpi);
    if (const Field* limit = find("picture.iterations")) picture.iterations = limit->iterations();
    return picture;
  }

  Keys keys_;
};

bool recognises(std::string_view text) {
  return has_line(text, {"program=mandelscope", "format_version="});
}

Document read(const Source& source) {
  return SceneReader(source.text).read();
}

}  // namespace

const Importer kSceneFile{recognises, read};

std::string scene_text(const scene::Scene& scene, const PictureSettings& picture) {
  const graph::Lines* lines = scene.fractal.formula.lines();
  const std::string formula = lines == nullptr         ? "typed"
                              : !lines->is_quadratic() ? lines->text()
                              : scene.fractal.julia    ? "julia"
                                                       : "mandelbrot";
  const std::string heading = fmt::format(
      "program = \"mandelscope\"\nformat_version = {}\nformula = \"{}\"\niterations = {}\nprecision = "
      "\"{}\"\n",
      kSceneFormatVersion, formula, scene.iterations ? std::to_string(*scene.iterations) : "\"auto\"",
      scene::name_of(scene.precision));
  const std::string julia = scene.fractal.julia ? "\n[julia]\n" + point_text(*scene.fractal.julia) : "";
  const std::string typed = lines == nullptr ? typed_table(*scene.fractal.formula.typed()) : "";
  return heading + typed + view_text(scene.view) + julia + landscape_table(scene) + buddhabrot_table(scene) +
         look_tables(scene.look) + contrast_table(scene) + picture_text(picture);
}

scene::Scene parse_scene(std::string_view text) {
  Document document = SceneReader(plain_text(text)).read();
  if (!document.scene) throw InputError("it holds a look, but no view");
  return std::move(*document.scene);
}

std::string look_file_text(const scene::Look& look) {
  return fmt::format("program = \"mandelscope\"\nformat_version = {}\n", kSceneFormatVersion) +
         look_tables(look);
}

}  // namespace mandelscope::formats
