#include "ui/panels/variation_shelf.hpp"

#include <fmt/format.h>

#include "colour/variations.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {

// A card keeps its old miniature until the new one comes.
void VariationShelf::vary() {
  constexpr std::size_t kCount = 12;
  original_ = explorer_.scene().look;
  looks_ =
      std::make_shared<std::vector<scene::Look>>(colour::variations_of(original_, kCount, strength_, seed_));
  while (cards_.size() < kCount) {
    cards_.push_back({{}, PictureTexture(api_, PictureTexture::Alpha::Ignored)});
    cards_.back().place.name = fmt::format("Variation {}", cards_.size());
    cards_.back().texture.upload(viewport::Miniature::kSize,
                                 std::vector(viewport::Miniature::kSize.area(), Rgba8{36, 39, 48}));
  }
}

void VariationShelf::draw() {
  const bool is_retuned = slider("How different", strength_, 0.05, 1, "%.2f");
  tooltip("How far the variations stray from the present look");
  if (!looks_ || is_retuned || original_ != explorer_.scene().look) vary();
  studio_.want_miniatures(looks_);
  for (const viewport::Miniature& miniature : view_.take_miniatures()) {
    if (miniature.looks == looks_)
      cards_[miniature.index].texture.upload(viewport::Miniature::kSize, miniature.pixels);
  }

  const int columns = card_columns(6);
  const float width = card_width(columns);
  for (std::size_t index = 0; index < cards_.size(); ++index) {
    if (index % columns != 0) ImGui::SameLine();
    if (cards_[index].draw(width)) {
      scene::Scene scene = explorer_.scene();
      scene.look = (*looks_)[index];
      explorer_.go_to(scene);
      ++seed_;
    }
    tooltip("Takes this look, and shows variations of it. Ctrl+Z goes back");
  }
  if (button("Others")) {
    ++seed_;
    looks_.reset();
  }
  tooltip("Other variations of the same look");
}

}  // namespace mandelscope::ui
