#include "ui/panels/formula_panel.hpp"

#include <fmt/format.h>

#include "app/actions/formula_actions.hpp"
#include "app/wording.hpp"
#include "formula/catalogue/fractal.hpp"
#include "scene/view/navigation.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {
namespace {

// Shortens a title to fit below a thumbnail.
void abbreviate(std::string& title) {
  constexpr std::string_view kLongWord = "Perpendicular ";
  if (title.starts_with(kLongWord)) title.replace(0, kLongWord.size(), "Perp. ");
}

}  // namespace

void FormulaPanel::draw() {
  draw_tabs(*this, {{"Pick", &FormulaPanel::draw_picker, "Well-known formulas"},
                    {"Type", &FormulaPanel::draw_typed,
                     "Type a formula of your own, or change the parameters of this one"},
                    {"Hybrid", &FormulaPanel::draw_hybrid, "Mix powers and folds, a line for each step"},
                    {"Stretch", &FormulaPanel::draw_stretch, "Stretch, turn and mirror the view"}});
}

void FormulaPanel::draw_picker() {
  constexpr int kColumns = 3;
  const float width = card_width(kColumns);
  if (!std::exchange(has_asked_for_cards_, true)) {
    const int pixels = static_cast<int>(width * ImGui::GetIO().DisplayFramebufferScale.x);
    jobs_.start(app::Job::Kind::Quiet, "Drawing the formulas", [this, pixels](const Progress& progress) {
      return [this, places = app::formula_places({pixels, pixels * 2 / 3}, progress)] {
        cards_ = cards_for(api_, places);
        for (PlaceCard& card : cards_) abbreviate(card.place.name);
      };
    });
  }
  int column = 0;
  for (const PlaceCard& card : cards_) {
    const catalogue::Fractal& fractal = card.place.scene.fractal;
    if (&card - cards_.data() == std::ssize(catalogue::named_formulas())) {
      heading("Typed: change them under Type");
      column = 0;
    }
    if (column++ % kColumns != 0) ImGui::SameLine();
    if (card.draw(width, fractal.formula.has_text_of(explorer_.scene().fractal.formula)))
      app::show_formula(explorer_, fractal);
    tooltip(fractal.formula.typed()
                ? fractal.formula.typed()->text()
                : fmt::format("{}: {}", app::title_of(fractal), fractal.formula.lines()->text()));
  }
}

void FormulaPanel::draw_typed() {
  typed_editor_.draw_summary();
  parameter_editor_.draw();
  draft_list_.draw("Earlier formulas", {app::Work::Kind::Typed, app::Work::Kind::FaultyText},
                   [&](const app::Work& work) {
                     if (work.kind == app::Work::Kind::FaultyText) return typed_editor_.set_text(work.text);
                     explorer_.go_to(explorer_.in_present_look(work.scene));
                     typed_editor_.start_again();
                   });
  if (!parameter_editor_.is_picking()) typed_editor_.draw_window();
}

void FormulaPanel::draw_hybrid() {
  scene::Scene scene = explorer_.scene();
  const std::optional<catalogue::Fractal> drawn = catalogue::as_lines(scene.fractal);
  const graph::Lines before = drawn ? *drawn->formula.lines() : graph::Lines();
  graph::Lines lines = before;
  if (!drawn) wrapped_text("A change here replaces the typed formula.", kWarningColour);
  hybrid_editor_.draw(lines);
  if (lines != before) scene.fractal = {drawn ? drawn->julia : scene.fractal.julia, lines};
  explorer_.adjust(scene);
  draft_list_.draw("Earlier hybrids", {app::Work::Kind::Hybrid});
}

void FormulaPanel::draw_stretch() {
  scene::Scene scene = explorer_.scene();
  glm::dmat2& transform = scene.view.transform;
  const scene::Stretch stretch = scene::stretch_of(transform);
  double ratio = stretch.ratio;
  if (ratio > 1) stretch_degrees_ = stretch.degrees;
  double rotation = scene::rotation_degrees(scene.view);
  bool mirrored = scene::is_mirrored(transform);

  wrapped_text("Ctrl+Shift+drag stretches the picture itself.", kDimColour);
  bool stretches =
      slider("Stretch", ratio, 1, app::Explorer::kHighestStretch, "%.4g : 1", ImGuiSliderFlags_Logarithmic);
  tooltip("How much the picture is stretched");
  stretches |= slider("Along", stretch_degrees_, -90, 90, "%.2f°");
  tooltip("The direction of the stretch");
  if (stretches) transform = scene::with_stretch(transform, {ratio, stretch_degrees_});
  if (slider("Rotation", rotation, -180, 180, "%.2f°"))
    scene.view = scene::with_rotation(scene.view, rotation);
  tooltip("Turn the view");
  if (checkbox("Mirrored", mirrored)) transform *= scene::kFlip;
  tooltip("Swap up and down");
  checkbox("Keep unskewed while zooming", settings_.keeps_unskewed);
  tooltip("Follow the stretch of a folded formula as it changes with depth");
  if (button("Unskew")) unskewer_.unskew();
  tooltip("Find the stretch under which the details of this view look round");
  ImGui::SameLine();
  if (button("Reset the stretch")) transform = scene::with_stretch(transform, {});
  tooltip("Remove the stretch, and keep the rotation and the mirroring");
  messages_.attempt([&] { explorer_.adjust(scene); });
}

}  // namespace mandelscope::ui
