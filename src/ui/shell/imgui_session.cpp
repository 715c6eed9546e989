#include "ui/shell/imgui_session.hpp"

#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <utility>

#include "base/error.hpp"
#include "platform/read_file.hpp"
#include "resources/resources.hpp"
#include "ui/widgets/icons.hpp"
#include "ui/widgets/theme.hpp"

namespace mandelscope::ui {
namespace {

constexpr float kFontPixels = 16;

// Latin, Greek and Cyrillic, punctuation, arrows and the minus sign. Other characters are added as they
// appear.
constexpr std::array<ImWchar, 11> kUsualRanges{0x20,   0x17f,  0x370,  0x4ff,  0x2010, 0x2027,
                                               0x2190, 0x2193, 0x2212, 0x2212, 0};

bool is_usual(unsigned character) {
  for (std::size_t i = 0; i + 1 < kUsualRanges.size(); i += 2) {
    if (character >= kUsualRanges[i] && character <= kUsualRanges[i + 1]) return true;
  }
  return character < kUsualRanges[0] || character > IM_UNICODE_CODEPOINT_MAX;
}

void add_font(std::string_view bytes, int index, float pixels, const ImWchar* ranges,
              bool is_fallback = false) {
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 2;
  config.FontNo = index;
  config.MergeMode = is_fallback;
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()),
                                             pixels, &config, ranges);
}

}  // namespace

void add_fonts(float pixels, const ImWchar* ranges, const FallbackFonts& fallbacks) {
  ImGui::GetIO().Fonts->Clear();
  add_font(asset("interface.font"), 0, pixels, ranges != nullptr ? ranges : kUsualRanges.data());
  for (const auto& [file, bytes] : fallbacks) add_font(bytes, file.index, pixels, ranges, true);
  add_font(asset("interface.font"), 0, std::round(kSmallTextEms * pixels), kUsualRanges.data());
  add_font(asset("icons.font"), 0, std::round(kIconEms * pixels), icon_ranges());
  add_font(asset("fixed.font"), 0, pixels, ranges != nullptr ? ranges : kUsualRanges.data());
  for (const auto& [file, bytes] : fallbacks) add_font(bytes, file.index, pixels, ranges, true);
}

ImFont* font_of(Face face) {
  return ImGui::GetIO().Fonts->Fonts[static_cast<int>(face)];
}

ImGuiSession::ImGuiSession(NativeWindow& window) : window_(window) {
  IMGUI_CHECKVERSION();
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigInputTextCursorBlink = false;  // blinking would keep an idle window drawing
  if (!ImGui_ImplOpenGL3_Init("#version 330 core")) {
    ImGui::DestroyContext();
    throw Failure("Dear ImGui cannot load OpenGL");
  }
  ImGui_ImplGlfw_InitForOpenGL(window.handle(), true);
  io.UserData = &reports_;
#if IMGUI_VERSION_NUM >= 19200
  add_fonts(kFontPixels);
#endif
}

ImGuiSession::~ImGuiSession() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

void ImGuiSession::set_scale(float content_scale, float pixels_per_unit) {
  ImGui::GetStyle() = quiet_style(content_scale / pixels_per_unit);
#if IMGUI_VERSION_NUM >= 19200
  ImGui::GetStyle().FontSizeBase = kFontPixels;
  ImGui::GetStyle().FontScaleDpi = content_scale / pixels_per_unit;
#else
  ImGuiIO& io = ImGui::GetIO();

  ranges_.assign(kUsualRanges.begin(), kUsualRanges.end() - 1);
  for (const char32_t character : reports_.rare_characters)
    ranges_.insert(ranges_.end(), 2, static_cast<ImWchar>(character));
  ranges_.push_back(0);
  add_fonts(std::round(kFontPixels * content_scale), ranges_.data(), fallbacks_);
  io.FontGlobalScale = 1 / pixels_per_unit;
  // The back end makes the first texture itself.
  if (content_scale_ != 0) {
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
  }
#endif
  content_scale_ = content_scale;
}

void ImGuiSession::load_fallbacks() {
  constexpr std::size_t kMaxFontBytes = 256 << 20;
  for (const FontFile& file : fonts_with(reports_.rare_characters)) {
    if (std::ranges::any_of(fallbacks_, [&](const auto& loaded) { return loaded.first == file; })) continue;
    try {
      fallbacks_.emplace_back(file, read_file(file.path, kMaxFontBytes));
    } catch (const InputError&) {
      continue;  // its characters show as question marks
    }
#if IMGUI_VERSION_NUM >= 19200
    add_fonts(kFontPixels, nullptr, fallbacks_);
#endif
  }
}

WidgetReports& widget_reports() {
  return *static_cast<WidgetReports*>(ImGui::GetIO().UserData);
}

void report_panel(const char* name) {
  const ImRect box = ImGui::GetCurrentWindow()->Rect();
  widget_reports().panels.push_back({name, box.Min, box.Max});
}

std::string drawable(std::string_view text) {
  if (std::ranges::all_of(text, [](char byte) { return (byte & 0x80) == 0; })) return std::string(text);
  std::u32string characters;
  for (const char* next = text.data(); next < text.data() + text.size();) {
    unsigned character = 0;
    next += std::max(1, ImTextCharFromUtf8(&character, next, text.data() + text.size()));
    characters.push_back(character);
  }
  WidgetReports& reports = widget_reports();
  const std::u32string ordered = in_drawing_order(characters);
  // A text field shows them as they were typed.
  for (const char32_t character : characters + ordered) {
    if (!is_usual(character)) reports.has_new_characters |= reports.rare_characters.insert(character).second;
  }
  std::string result;
  for (const char32_t character : ordered) {
    std::array<char, 5> bytes{};
    ImTextCharToUtf8(bytes.data(), character);
    result += bytes.data();
  }
  return result;
}

void ImGuiSession::begin_frame([[maybe_unused]] std::span<const InputEvent> events, float magnification) {
  const float scale = window_.content_scale() * magnification;
  if (reports_.has_new_characters) load_fallbacks();
  if (std::exchange(reports_.has_new_characters, false) || scale != content_scale_)
    set_scale(scale, window_.pixels_per_unit());
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
#if IMGUI_VERSION_NUM < 18700
  // With no queue of its own, it would miss a key that goes down and up between two frames.
  ImGuiIO& io = ImGui::GetIO();
  for (const InputEvent& event : events) {
    if (event.kind != InputEvent::Kind::Key || event.action != GLFW_PRESS || event.code < 0) continue;
    if (!io.KeysDown[event.code]) tapped_keys_.push_back(event.code);
    io.KeysDown[event.code] = true;
    io.KeyCtrl = (event.modifiers & GLFW_MOD_CONTROL) != 0 || io.KeyCtrl;
    io.KeyShift = (event.modifiers & GLFW_MOD_SHIFT) != 0 || io.KeyShift;
  }
#endif
  ImGui::NewFrame();
}

bool ImGuiSession::is_typing_queued() const {
#if IMGUI_VERSION_NUM >= 18700
  return ImGui::GetIO().WantTextInput && !ImGui::GetCurrentContext()->InputEventsQueue.empty();
#else
  return false;
#endif
}

void ImGuiSession::end_frame() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
#if IMGUI_VERSION_NUM < 18700
  ImGuiIO& io = ImGui::GetIO();
  for (const int key : tapped_keys_) io.KeysDown[key] = false;
  io.KeyCtrl = io.KeysDown[GLFW_KEY_LEFT_CONTROL] || io.KeysDown[GLFW_KEY_RIGHT_CONTROL];
  io.KeyShift = io.KeysDown[GLFW_KEY_LEFT_SHIFT] || io.KeysDown[GLFW_KEY_RIGHT_SHIFT];
#endif
  tapped_keys_.clear();
}

ImTextureID imgui_texture(unsigned gl_texture) {
  // A pointer in older versions, and an integer in newer ones.
  return std::bit_cast<ImTextureID>(std::uintptr_t{gl_texture});
}

void close_menus() {
  ImGui::ClosePopupToLevel(0, true);
}

float hovered_seconds() {
  return ImGui::GetCurrentContext()->HoveredIdTimer;
}

void keep_in_front() {
  if (!ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup))
    ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
}

bool is_key_pressed(ImGuiKey key) {
#if IMGUI_VERSION_NUM >= 18700
  return ImGui::IsKeyPressed(key) || (key == ImGuiKey_Enter && ImGui::IsKeyPressed(ImGuiKey_KeypadEnter));
#else
  const auto is_pressed = [](ImGuiKey each) { return ImGui::IsKeyPressed(ImGui::GetKeyIndex(each)); };
  return is_pressed(key) || (key == ImGuiKey_Enter && is_pressed(ImGuiKey_KeyPadEnter));
#endif
}

void push_fixed_font() {
#if IMGUI_VERSION_NUM >= 19200
  ImGui::PushFont(font_of(Face::Fixed), 0);
#else
  ImGui::PushFont(font_of(Face::Fixed));
#endif
}

}  // namespace mandelscope::ui
