#include "formats/contrast_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <vector>

#include "formats/toml.hpp"

namespace mandelscope {
namespace {

// Tells whether the view was edited after the file was written.
std::string checksum_of(const View& view) {
  const std::string text =
      fmt::format("{} {} {}", view.centre.re.text(), view.centre.im.text(), view.zoom.text());
  return fmt::format("{:08x}", crc32_z(0, reinterpret_cast<const Bytef*>(text.data()), text.size()));
}

}  // namespace

std::string contrast_table(const Scene& scene) {
  const std::optional<Contrast> contrast = recorded_contrast(scene);
  if (!contrast) return "";
  std::vector<std::string> quantiles(Contrast::kQuantiles);
  std::ranges::transform(contrast->quantiles, quantiles.begin(), toml_float);
  return fmt::format("\n[contrast]\nview = \"{}\"\nrange = {}\nknee = {}\nquantiles = [{}]\n",
                     checksum_of(scene.view), pair_text(contrast->range.low, contrast->range.high),
                     toml_float(contrast->range.knee), fmt::join(quantiles, ", "));
}

void read_contrast_table(Keys& keys, Scene& scene) {
  const Field* range = keys.find("contrast.range");
  if (range == nullptr) return;
  Contrast contrast{{real_within(range->item(0)), real_within(range->item(1)),
                     real_within(keys.require("contrast.knee"), 1 / kLargestNumber)}};
  const Field& quantiles = keys.require("contrast.quantiles");
  if (quantiles.items.size() != contrast.quantiles.size())
    quantiles.refuse(fmt::format("takes {} numbers", Contrast::kQuantiles));
  std::ranges::transform(quantiles.items, contrast.quantiles.begin(),
                         [](const Field& item) { return real_within(item); });
  const Field* view = keys.find("contrast.view");
  if (view == nullptr || view->is(checksum_of(scene.view))) record_contrast(scene, contrast);
}

}  // namespace mandelscope
