#include "formats/others/unread_formats.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "formats/text/text.hpp"

namespace mandelscope::formats {
namespace {

std::string_view unread_format_of(std::string_view bytes, std::string_view text) {
  if (bytes.starts_with("GIF8") && contains(bytes, "fractint0"))
    return "a Fractint GIF; save it there as a .par file";
  if (bytes.starts_with("\xffIMPV") || (has_line(text, {"location{"}) && has_line(text, {"size:"})))
    return "an Imagina location; save it there as a .kfr file";
  if (has_line(text, {"mdzfractalsettings", "mdzsettings"})) return "an MDZ file";
  if (has_line(text, {"app=fractadyne", "upp_log2="}))
    return "a Fractadyne location; save it there as a .kfr file";
  if (bytes.starts_with("UltraFractal") && contains(bytes.substr(0, 32), std::string_view("\0", 1)))
    return "an Ultra Fractal fractal file (.ufr); save it there as a parameter set (.upr)";
  if (has_line(text, {"colorizer=cmap", "colorizer=rgb"})) return "a file of Gnofract 4D before version 1.4";
  if (bytes.starts_with("KFB")) return "a Kalles Fraktaler map, which holds no location";
  return {};
}

}  // namespace

void refuse_unread_format(std::string_view bytes, std::string_view text) {
  const std::string_view format = unread_format_of(bytes, text);
  if (!format.empty())
    throw InputError(fmt::format("Mandelscope does not read this format: it is {}", format));
}

}  // namespace mandelscope::formats
