#include "ui/shell/fallback_fonts.hpp"

#include <fribidi.h>

#include <vector>

namespace mandelscope::ui {

std::u32string in_drawing_order(std::u32string_view line) {
  constexpr FriBidiChar kFillerAfterLigature = 0xfeff;
  const std::vector<FriBidiChar> typed(line.begin(), line.end());
  std::vector<FriBidiChar> drawn = typed;
  FriBidiParType direction = FRIBIDI_PAR_LTR;
  if (fribidi_log2vis(typed.data(), static_cast<FriBidiStrIndex>(typed.size()), &direction, drawn.data(),
                      nullptr, nullptr, nullptr) == 0)
    return std::u32string(line);
  std::erase(drawn, kFillerAfterLigature);
  return {drawn.begin(), drawn.end()};
}

}  // namespace mandelscope::ui
