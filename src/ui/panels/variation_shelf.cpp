#include "ui/panels/variation_shelf.hpp"

#include <fmt/format.h>

#include "formula/catalogue/fractal_variations.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {

colour::Variant VariationShelf::present() const {
  const scene::Scene& scene = explorer_.scene();
  return {scene.look, varies_formula_ ? std::optional(scene.fractal) : std::nullopt};
}

// A card keeps its old miniature until the new one comes.
void VariationShelf::vary() {
  constexpr std::size_t kCount = 12;
  original_ = present();
  original_zoom_ = explorer_.scene().view.zoom;
  std::vector<colour::Variant> variants;
  if (original_.fractal) {
    for (catalogue::Fractal& fractal :
         catalogue::variations_of(*original_.fractal, explorer_.scene().view, kCount, strength_, seed_))
      variants.push_back({original_.look, std::move(fractal)});
  } else {
    for (scene::Look& look : colour::variations_of(original_.look, kCount, strength_, seed_))
      variants.push_back({std::move(look)});
  }
  variants_ = std::make_shared<std::vector<colour::Variant>>(std::move(variants));
  while (cards_.size() < kCount) {
    cards_.push_back(blank_card(api_, viewport::Miniature::kSize));
    cards_.back().place.name = fmt::format("Variation {}", cards_.size());
  }
}

void VariationShelf::draw() {
  if (chip("The look", !varies_formula_)) varies_formula_ = false;
  tooltip("Varies the colours, their cycles and the light");
  ImGui::SameLine();
  if (chip("The formula", varies_formula_)) varies_formula_ = true;
  tooltip("Varies a Julia set's constant, and a typed formula's parameters and functions");
  if (varies_formula_ && !catalogue::has_parameters(explorer_.scene().fractal)) {
    wrapped_text(
        "This formula has nothing to vary. A Julia set has its constant, and typed formulas such as Phoenix "
        "and Nova have parameters.");
    return;
  }
  const bool is_retuned = slider("How different", strength_, 0.05, 1, "%.2f");
  tooltip("How far the variations stray from the present picture");
  const bool is_rescaled =
      varies_formula_ && !explorer_.is_moving() && original_zoom_ != explorer_.scene().view.zoom;
  if (!variants_ || is_retuned || is_rescaled || original_ != present()) vary();
  studio_.want_miniatures(variants_);
  for (const viewport::Miniature& miniature : view_.take_miniatures()) {
    if (miniature.variants == variants_)
      cards_[miniature.index].texture.upload(viewport::Miniature::kSize, miniature.pixels);
  }
  draw_cards();
  if (button("Others")) {
    ++seed_;
    variants_.reset();
  }
  tooltip("Other variations of the same picture");
}

void VariationShelf::draw_cards() {
  const int columns = card_columns(6);
  const float width = card_width(columns);
  for (std::size_t index = 0; index < cards_.size(); ++index) {
    if (index % columns != 0) ImGui::SameLine();
    if (cards_[index].draw(width)) {
      scene::Scene scene = explorer_.scene();
      const colour::Variant& variant = (*variants_)[index];
      scene.look = variant.look;
      if (variant.fractal) scene.fractal = *variant.fractal;
      explorer_.go_to(scene);
      ++seed_;
    }
    tooltip("Takes this one, and shows variations of it. Ctrl+Z goes back");
  }
}

}  // namespace mandelscope::ui
