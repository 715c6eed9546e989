// Fraktaler 3's parameter files (.f3.toml).
#include <fmt/format.h>

#include <glm/matrix.hpp>

#include "formats/exporters.hpp"
#include "formats/importer.hpp"
#include "formats/text.hpp"
#include "formats/toml.hpp"
#include "model/navigation.hpp"
#include "model/transform.hpp"

namespace mandelscope {
namespace {

constexpr double kStretchUnits = 100;  // in an octave

// `block` is the start of the keys of one [[formula]].
void check_formula_field(const Fields& fields, const std::string& block, const Field& field) {
  const Field opcodes = fields.get(block + "opcodes", "");
  const std::string steps = lower_case(opcodes.value);
  if (!trimmed(steps).empty()) {  // opcodes override the block's other keys
    if (split(steps, kSpaces) == split("sqr add", " ")) return;
    opcodes.refuse_formula("the sequence " + excerpt(opcodes.value));
  }
  const std::string key = lower_case(field.key.substr(block.size()));
  if (key == "power" && field.real() != 2) field.refuse_formula(fmt::format("of power {}", field.real()));
  if ((key.starts_with("abs_") || key.starts_with("neg_")) && field.flag()) {
    const bool ship =
        fields.get(block + "abs_x", "false").flag() && fields.get(block + "abs_y", "false").flag();
    field.refuse_formula(ship ? "Burning Ship" : "a variant with " + excerpt(key));
  }
}

void check_formula(const Fields& fields) {
  for (const Field& field : fields.all()) {
    if (!lower_case(field.key).starts_with("formula.")) continue;
    check_formula_field(fields, field.key.substr(0, field.key.rfind('.') + 1), field);
  }
}

glm::dmat2 read_transform(const Fields& fields) {
  const double degrees = fields.get("transform.rotate", "0").real();
  const glm::dmat2 stretch =
      stretch_matrix(fields.get("transform.stretch_amount", "0").real() / kStretchUnits,
                     fields.get("transform.stretch_angle", "0").real());
  if (fields.get("transform.reflect", "false").flag()) return rotation_matrix(-degrees) * stretch * kFlip;
  return rotation_matrix(degrees) * stretch;
}

bool recognises(std::string_view text) {
  return has_line(text, {"program=fraktaler", "location.", "location={", "[location]", "[[formula]]",
                         "bailout.iterations=", "[bailout]"});
}

Document read(const Source& source) {
  Document document{.format = "Fraktaler 3 location"};
  if (source.colours_only) return document;
  const Fields fields = read_toml(source.text);
  check_formula(fields);
  const View view{
      {fields.get("location.real", "0").coordinate(), fields.get("location.imag", "0").coordinate()},
      fields.get("location.zoom", "1").zoom(),
      read_transform(fields)};
  document.scene = Scene{.view = view, .iterations = fields.get("bailout.iterations", "1024").iterations()};
  if (fields.find("colour.shader") != nullptr)
    document.notes.emplace_back("The colouring shader was left out.");
  if (fields.get("transform.exponential_map", "false").flag()) {
    document.notes.emplace_back("The exponential map was left out.");
  }
  if (fields.get("transform.vertical_flip", "false").flag()) {
    document.notes.emplace_back("The vertical flip of saved pictures was left out.");
  }
  return document;
}

}  // namespace

const Importer kFraktaler3{recognises, read};

std::string fraktaler3_text(const View& view, std::uint64_t iterations, Size size) {
  const bool reflect = glm::determinant(view.transform) < 0;
  const TransformParts parts = parts_of(reflect ? view.transform * kFlip : view.transform);
  std::string text = fmt::format(
      "program = \"fraktaler-3\"\nlocation.real = \"{}\"\nlocation.imag = \"{}\"\nlocation.zoom = \"{}\"\n",
      view.centre.re.text(), view.centre.im.text(), scaled(view.zoom, 1 / parts.scale).text());
  // Its limits on work default to 1024, which would leave most deep pictures unfinished.
  for (const char* limit :
       {"iterations", "maximum_reference_iterations", "maximum_perturb_iterations", "maximum_bla_steps"}) {
    text += fmt::format("bailout.{} = {}\n", limit, iterations);
  }
  return text + fmt::format(
                    "image.width = {}\nimage.height = {}\ntransform.reflect = {}\ntransform.rotate = {}\n"
                    "transform.stretch_angle = {}\ntransform.stretch_amount = {}\n",
                    size.width, size.height, reflect,
                    toml_float(reflect ? -parts.rotation_degrees : parts.rotation_degrees),
                    toml_float(parts.stretch_degrees), toml_float(parts.stretch_octaves * kStretchUnits));
}

}  // namespace mandelscope
