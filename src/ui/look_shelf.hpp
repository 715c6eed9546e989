#pragma once

#include "ui/dialog.hpp"
#include "ui/draft_list.hpp"
#include "ui/place_card.hpp"

namespace mandelscope {

// The presets and the kept looks, each as a miniature of the present view.
class LookShelf {
 public:
  LookShelf(const Explorer& explorer, LiveView& view, Studio& studio, Settings& settings, Messages& messages,
            DialogStack& dialogs, DraftList& draft_list, const gl::Api& api)
      : explorer_(explorer),
        view_(view),
        studio_(studio),
        settings_(settings),
        messages_(messages),
        dialogs_(dialogs),
        draft_list_(draft_list),
        api_(api) {}

  void draw();

 private:
  void update_cards();
  void draw_card(std::size_t index, float width);

  const Explorer& explorer_;
  LiveView& view_;
  Studio& studio_;
  Settings& settings_;
  Messages& messages_;
  DialogStack& dialogs_;
  DraftList& draft_list_;
  const gl::Api& api_;
  std::shared_ptr<const std::vector<Look>> looks_;
  std::vector<PlaceCard> cards_;
};

// An item for a right-click menu.
void offer_removal(DialogStack& dialogs, Studio& studio, const KeptColours& colours);

}  // namespace mandelscope
