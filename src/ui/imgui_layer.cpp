#include "ui/imgui_layer.hpp"

#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "base/error.hpp"
#include "resources/resources.hpp"
#include "ui/theme.hpp"

namespace mandelscope {
namespace {

constexpr float kFontPixels = 16;

void add_font(float pixels) {
  // Latin, Greek and Cyrillic for file names, punctuation, arrows and the minus sign.
  static constexpr std::array<ImWchar, 11> kRanges{0x20,   0x17f,  0x370,  0x4ff,  0x2010, 0x2027,
                                                   0x2190, 0x2193, 0x2212, 0x2212, 0};
  const std::string_view font = asset("interface.font");
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 2;
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(font.data()), static_cast<int>(font.size()),
                                             pixels, &config, kRanges.data());
}

}  // namespace

ImGuiLayer::ImGuiLayer(NativeWindow& window) : window_(window) {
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
#if IMGUI_VERSION_NUM >= 19200
  add_font(kFontPixels);
#endif
}

ImGuiLayer::~ImGuiLayer() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

void ImGuiLayer::set_scale(float content_scale, float pixels_per_unit) {
  ImGui::GetStyle() = quiet_style(content_scale / pixels_per_unit);
#if IMGUI_VERSION_NUM >= 19200
  ImGui::GetStyle().FontSizeBase = kFontPixels;
  ImGui::GetStyle().FontScaleDpi = content_scale / pixels_per_unit;
#else
  ImGuiIO& io = ImGui::GetIO();
  io.Fonts->Clear();
  add_font(std::round(kFontPixels * content_scale));
  io.FontGlobalScale = 1 / pixels_per_unit;
  // The back end makes the first texture itself.
  if (content_scale_ != 0) {
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
  }
#endif
  content_scale_ = content_scale;
}

void ImGuiLayer::begin_frame([[maybe_unused]] std::span<const InputEvent> events) {
  if (window_.content_scale() != content_scale_)
    set_scale(window_.content_scale(), window_.pixels_per_unit());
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

bool ImGuiLayer::is_typing_queued() const {
#if IMGUI_VERSION_NUM >= 18700
  return ImGui::GetIO().WantTextInput && !ImGui::GetCurrentContext()->InputEventsQueue.empty();
#else
  return false;
#endif
}

void ImGuiLayer::end_frame() {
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

}  // namespace mandelscope
