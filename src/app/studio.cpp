#include "app/studio.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "colour/palettes/palette_tools.hpp"
#include "colour/palettes/palettes.hpp"
#include "colour/palettes/presets.hpp"
#include "formats/images/photograph.hpp"
#include "formats/images/trap_picture.hpp"
#include "formats/text/encoding.hpp"

namespace mandelscope::app {
namespace {

constexpr const char* kLookIsKept = "Saved under Looks";
constexpr const char* kPaletteIsKept = "Saved under Looks, among the palettes";

scene::Look look_of_palette(const std::string& name, scene::Palette palette) {
  scene::Look look;
  look.base().palette = std::move(palette);
  look.base().palette.name = name;
  return look;
}

}  // namespace

Studio::Studio(ColourLibrary library, Explorer& explorer, Drafts& drafts, Jobs& jobs, Messages& messages)
    : library_(std::move(library)), explorer_(explorer), drafts_(drafts), jobs_(jobs), messages_(messages) {
  adopt({});
}

void Studio::adopt(ColourLibrary::Contents contents) {
  if (contents.problems != contents_.problems) {
    for (const std::string& problem : contents.problems) messages_.complain(problem);
  }
  if (contents.notes != contents_.notes) {
    messages_.inform_of(contents.notes);
  }
  contents_ = std::move(contents);
  std::vector<colour::Variant> looks;
  for (const colour::Preset& preset : colour::presets()) looks.push_back({preset.look});
  for (const KeptColours& kept : contents_.looks) looks.push_back({kept.look});
  if (!all_looks_ || looks != *all_looks_)
    all_looks_ = std::make_shared<std::vector<colour::Variant>>(std::move(looks));
}

void Studio::update(std::function<void(const ColourLibrary&)> change, std::string message) {
  const auto show = [this, message = std::move(message)](int turn, const ColourLibrary::Contents& contents) {
    if (!message.empty()) messages_.announce(message);
    if (turn < turn_adopted_) return;
    turn_adopted_ = turn;
    adopt(contents);
  };
  jobs_.start(Job::Kind::Quiet, "The colour library",
              [show, change = std::move(change), library = library_, turns = turns_](const Progress&) {
                const std::scoped_lock lock(turns->mutex);
                if (change) change(library);
                return [show, turn = ++turns->taken, contents = library.list()] { show(turn, contents); };
              });
}

void Studio::use_look(const scene::Look& look) {
  scene::Scene scene = explorer_.scene();
  scene.look = scene::carried(look);
  explorer_.go_to(scene);
}

void Studio::use_palette(const scene::Palette& palette, scene::LayerIndex layer) {
  scene::Scene scene = explorer_.scene();
  scene::Palette& present = scene.look.at(layer).palette;
  // Keeps an edited gradient as a draft. Drafts would take its replacement for an edit, and overwrite it.
  if (present.name == scene::Palette::kEditedName) drafts_.keep(scene.look);
  present = palette;
  explorer_.edit(scene);
}

void Studio::use_random_palette(scene::LayerIndex layer) {
  use_palette(colour::random_palette(std::random_device()()), layer);
}

void Studio::use_colours_of(const std::filesystem::path& photograph, scene::LayerIndex layer) {
  const std::string name = formats::plain_text(photograph.stem().string());
  jobs_.start(Job::Kind::Background, "Taking the colours of " + name, [=, this](const Progress&) {
    return [=, this, stops = formats::palette_of_photograph(photograph).stops] {
      if (layer.layer < explorer_.scene().look.layers.size()) use_palette({name, stops}, layer);
      keep_opened(name, std::nullopt, {name, stops});
    };
  });
}

void Studio::use_trap_picture(const std::filesystem::path& picture, scene::LayerIndex layer) {
  const std::string name = formats::plain_text(picture.filename().string());
  jobs_.start(Job::Kind::Background, "Reading " + name, [=, this](const Progress&) {
    return [=, this, opened = formats::open_trap_picture(picture)] {
      scene::Scene scene = explorer_.scene();
      if (layer.layer >= scene.look.layers.size() ||
          scene.look.at(layer).source != scene::ColourSource::Picture)
        return messages_.complain(
            fmt::format("{} was not used: its layer is no longer a picture trap", name));
      scene.look.at(layer).picture_trap.picture = opened.picture;
      if (!scene::statistics_fit(scene.look))
        return messages_.complain(fmt::format("{} was not used: {}", name, scene::kStatisticsLimit));
      explorer_.edit(scene);
      if (!opened.note.empty()) messages_.inform(opened.note);
    };
  });
}

void Studio::cycle_palette(int step) {
  std::vector<scene::Palette> palettes = colour::built_in_palettes();
  for (const KeptColours& kept : kept_palettes()) {
    // The same colours under a second name would trap the cycle.
    const std::vector<scene::ColourStop> stops = colour::stops_of(kept.look.base().palette);
    if (std::ranges::count(palettes, stops, &scene::Palette::stops) == 0)
      palettes.push_back({kept.name, stops});
  }
  const auto count = std::ssize(palettes);
  const auto index = std::ranges::find(palettes, colour::stops_of(explorer_.scene().look.base().palette),
                                       &scene::Palette::stops) -
                     palettes.begin();
  const scene::Palette& next = palettes[(index % count + count + step) % count];
  use_palette(next);
  messages_.announce(fmt::format("Palette: {}", next.name));
}

void Studio::use_favourite(int key) {
  const scene::Look look = library_.favourite(key);
  use_look(look);
  const auto preset = std::ranges::find(colour::presets(), look, &colour::Preset::look);
  messages_.announce(preset == colour::presets().end() ? fmt::format("Your look on key {}", key)
                                                       : fmt::format("Look: {}", preset->name));
}

void Studio::keep_look(const std::string& name, const scene::Look& look) {
  update([name, look](const ColourLibrary& library) { library.keep(Shelf::Looks, name, look); }, kLookIsKept);
}

void Studio::keep_palette(const std::string& name, scene::Palette palette) {
  update([name, look = look_of_palette(name, std::move(palette))](
             const ColourLibrary& library) { library.keep(Shelf::Palettes, name, look); },
         kPaletteIsKept);
}

void Studio::keep_opened(const std::string& name, const std::optional<scene::Look>& look,
                         const scene::Palette& palette) {
  update([name, shelf = look ? Shelf::Looks : Shelf::Palettes,
          colours = look.value_or(look_of_palette(name, palette))](
             const ColourLibrary& library) { library.keep_if_new(shelf, name, colours); },
         look ? kLookIsKept : kPaletteIsKept);
}

void Studio::remove(const KeptColours& colours) {
  update([colours](const ColourLibrary&) { ColourLibrary::remove(colours); }, {});
}

void Studio::set_favourite(int key, const scene::Look& look) {
  messages_.attempt([&] { drafts_.keep(library_.favourite(key)); });
  library_.set_favourite(key, look);
  messages_.announce(fmt::format("This look is now on key {}", key));
}

}  // namespace mandelscope::app
