#pragma once

#include <optional>

#include "formats/text/field.hpp"

namespace mandelscope::formats {

// Cuts posted text or a link into each label and the text up to the next. Known labels get one of the keys
// re, im, re min, re max, im min, im max, centre, zoom, radius, height, size, scale, iterations, formula,
// power, julia, julia re and julia im. What precedes the first label is the centre, unless it is a title.
struct LabelledText {
  std::vector<Field> known;
  std::vector<std::string> notes;    // on what was passed over
  std::optional<Field> unread_size;  // the first such label that may be a zoom or a size
};

LabelledText labelled_text(std::string_view text);

}  // namespace mandelscope::formats
