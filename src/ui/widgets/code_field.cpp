#include "ui/widgets/code_field.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "ui/shell/imgui_session.hpp"
#include "ui/widgets/widgets.hpp"

namespace mandelscope::ui {
namespace {

// The bytes of the first so many characters.
std::size_t bytes_of(std::string_view text, int characters) {
  std::size_t bytes = 0;
  while (bytes < text.size() && (!starts_a_character(text[bytes]) || characters-- > 0)) ++bytes;
  return bytes;
}

}  // namespace

WrappedText::WrappedText(std::string_view text, int columns) : text_(text) {
  for (bool is_last = false; !is_last;) {
    std::string_view line = text.substr(0, text.find('\n'));
    is_last = line.size() == text.size();
    text.remove_prefix(line.size() + (is_last ? 0 : 1));
    do {
      std::size_t bytes = bytes_of(line, std::max(columns, 1));
      const std::size_t space = line.substr(0, bytes).rfind(' ');
      if (bytes < line.size() && space != std::string_view::npos) bytes = space + 1;
      rows_.push_back(line.substr(0, bytes));
      line.remove_prefix(bytes);
    } while (!line.empty());
  }
}

WrappedText::Place WrappedText::place_of(int offset) const {
  int row = 0;
  while (row + 1 < rows() && start_of(row + 1) <= offset) ++row;
  return {row, characters_in(rows_[row].substr(0, std::max(0, offset - start_of(row))))};
}

int WrappedText::offset_of(Place place) const {
  if (place.row < 0 || place.row >= rows()) return place.row < 0 ? 0 : static_cast<int>(text_.size());
  const std::string_view words = rows_[place.row];
  // The end of a row that wraps is the start of the next.
  const bool wraps = place.row + 1 < rows() && rows_[place.row + 1].data() == words.data() + words.size();
  const int column = std::min(place.column, characters_in(words) - (wraps ? 1 : 0));
  return start_of(place.row) + static_cast<int>(bytes_of(words, column));
}

struct CodeField::Frame {
  CodeField& field;
  std::string& text;
  const Options& options;
  ImVec2 origin;  // of the first character
  ImVec2 cell;
  int columns = 0;
  bool submits = false;

  ImVec2 corner_of(WrappedText::Place place) const {
    return {origin.x + place.column * cell.x, origin.y + place.row * cell.y};
  }
};

int CodeField::on_edit(ImGuiInputTextCallbackData* data) {
  const Frame& frame = *static_cast<const Frame*>(data->UserData);
  if (data->EventFlag == ImGuiInputTextFlags_CallbackCharFilter)
    return data->EventChar == '\n' && frame.submits ? 1 : 0;
  if (data->EventFlag == ImGuiInputTextFlags_CallbackResize) {
    frame.text.resize(data->BufTextLen);
    data->Buf = frame.text.data();
  } else {
    frame.field.steer(*data, frame);
  }
  return 0;
}

void CodeField::steer(ImGuiInputTextCallbackData& data, const Frame& frame) {
  const ImGuiIO& io = ImGui::GetIO();
  const std::string_view words(data.Buf, data.BufTextLen);
  const WrappedText text(words, frame.columns);
  const auto move_to = [&](WrappedText::Place place, bool extends) {
    selection_.cursor = text.offset_of(place);
    if (!extends) selection_.anchor = selection_.cursor;
  };
  const WrappedText::Place was = text.place_of(selection_.cursor);
  const WrappedText::Place pointed{
      static_cast<int>(std::floor((io.MousePos.y - frame.origin.y) / frame.cell.y)),
      static_cast<int>(std::round((io.MousePos.x - frame.origin.x) / frame.cell.x))};
  const bool is_clicked = ImGui::IsMouseClicked(ImGuiMouseButton_Left);
  is_dragging_ = (is_dragging_ || is_clicked) && ImGui::IsMouseDown(ImGuiMouseButton_Left);
  if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
    const auto is_in_word = [&](int offset) {
      return offset >= 0 && offset < data.BufTextLen &&
             (std::isalnum(static_cast<unsigned char>(words[offset])) != 0 || words[offset] == '.');
    };
    move_to(pointed, false);
    while (is_in_word(selection_.anchor - 1)) --selection_.anchor;
    while (is_in_word(selection_.cursor)) ++selection_.cursor;
    is_dragging_ = false;
  } else if (is_dragging_) {
    move_to(pointed, !is_clicked || io.KeyShift);
  } else if (!io.KeyCtrl && (is_key_pressed(ImGuiKey_UpArrow) || is_key_pressed(ImGuiKey_DownArrow))) {
    move_to({was.row + (is_key_pressed(ImGuiKey_UpArrow) ? -1 : 1), was.column}, io.KeyShift);
  } else if (!std::exchange(restores_selection_, false) && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
    const bool has_selection = data.SelectionStart != data.SelectionEnd;
    selection_ = {has_selection ? data.SelectionStart : data.CursorPos,
                  has_selection ? data.SelectionEnd : data.CursorPos};
    return;
  }
  data.SelectionStart = std::min(selection_.anchor, data.BufTextLen);
  data.SelectionEnd = data.CursorPos = std::min(selection_.cursor, data.BufTextLen);
}

void CodeField::paint(const WrappedText& text, const Frame& frame, bool is_active) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const WrappedText::Place first = text.place_of(std::min(selection_.anchor, selection_.cursor));
  const WrappedText::Place last = text.place_of(std::max(selection_.anchor, selection_.cursor));
  for (int row = first.row; is_active && first != last && row <= last.row; ++row) {
    list.AddRectFilled(
        frame.corner_of({row, row == first.row ? first.column : 0}),
        frame.corner_of({row + 1, row == last.row ? last.column : characters_in(text.row(row)) + 1}),
        ImGui::GetColorU32(ImGuiCol_TextSelectedBg));
  }
  if (frame.options.error) {
    const auto [row, column] = text.place_of(*frame.options.error);
    list.AddRectFilled(frame.corner_of({row, 0}), frame.corner_of({row + 1, frame.columns + 1}),
                       (kWarningColour & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, 36));
    list.AddLine(frame.corner_of({row + 1, column}), frame.corner_of({row + 1, column + 1}), kWarningColour,
                 em(0.15F));
  }
  for (int row = 0; row < text.rows(); ++row) {
    if (!ImGui::IsRectVisible(frame.corner_of({row, 0}), frame.corner_of({row + 1, 1}))) continue;
    // One at a time, so that a character from another font keeps to its cell.
    std::string_view rest = text.row(row);
    for (int column = 0; !rest.empty(); ++column, rest.remove_prefix(bytes_of(rest, 1)))
      list.AddText(frame.corner_of({row, column}), kTextColour,
                   std::string(rest.substr(0, bytes_of(rest, 1))).c_str());
  }
  const auto [row, column] = text.place_of(selection_.cursor);
  if (is_active)
    list.AddLine(frame.corner_of({row, column}), frame.corner_of({row + 1, column}), kAccentColour, em(0.1F));
}

bool CodeField::draw(const char* name, std::string& text, const Options& options) {
  const ImGuiStyle& style = ImGui::GetStyle();
  const ImGuiIO& io = ImGui::GetIO();
  drawable(text);
  push_fixed_font();
  ImGui::PushStyleColor(ImGuiCol_ChildBg, ImGui::GetColorU32(ImGuiCol_FrameBg));
  ImGui::BeginChild(name, options.size);
  ImGui::PopStyleColor();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 cell(ImGui::CalcTextSize("0").x, ImGui::GetFontSize() + em(0.2F));
  const float width = ImGui::GetWindowWidth() - style.ScrollbarSize;
  const bool is_entered = is_key_pressed(ImGuiKey_Enter);
  Frame frame{*this,
              text,
              options,
              {corner.x + style.FramePadding.x, corner.y + style.FramePadding.y},
              cell,
              static_cast<int>((width - 2 * style.FramePadding.x) / cell.x),
              is_entered && (io.KeyCtrl || (options.enter_submits && !io.KeyShift))};
  const float height = std::max(ImGui::GetWindowHeight(),
                                WrappedText(text, frame.columns).rows() * cell.y + 2 * style.FramePadding.y);

  if (std::exchange(takes_keyboard_, false)) ImGui::SetKeyboardFocusHere();
  // Escape would put back the text that it had when it took the keyboard.
  const std::optional<std::string> kept =
      is_key_pressed(ImGuiKey_Escape) ? std::optional(text) : std::nullopt;
  for (const ImGuiCol unseen : {ImGuiCol_Text, ImGuiCol_TextSelectedBg, ImGuiCol_FrameBg})
    ImGui::PushStyleColor(unseen, 0U);
  ImGui::InputTextMultiline("##text", text.data(), text.capacity() + 1, {width, height},
                            ImGuiInputTextFlags_CallbackResize | ImGuiInputTextFlags_CallbackAlways |
                                ImGuiInputTextFlags_CallbackCharFilter |
                                ImGuiInputTextFlags_NoHorizontalScroll,
                            on_edit, &frame);
  ImGui::PopStyleColor(3);
  const bool is_active = control(name, ImGui::IsItemActive());
  tooltip(options.hint);
  const bool is_submitted = frame.submits && (is_active || ImGui::IsItemDeactivated());
  if (is_submitted && !is_active) takes_keyboard_ = restores_selection_ = true;
  if (kept) text = *kept;

  const WrappedText wrapped(text, frame.columns);
  paint(wrapped, frame, is_active);
  if (is_active && std::exchange(scrolled_to_, selection_) != selection_) {
    const float top = wrapped.place_of(selection_.cursor).row * cell.y;
    const float least = top + cell.y + 2 * style.FramePadding.y - ImGui::GetWindowHeight();
    ImGui::SetScrollY(std::min(std::max(ImGui::GetScrollY(), least), top));
  }
  ImGui::EndChild();
  ImGui::PopFont();
  return is_submitted;
}

void CodeField::insert(std::string& text, std::string_view words, int back) {
  const auto on_a_character = [&](std::size_t offset) {
    while (offset < text.size() && !starts_a_character(text[offset])) ++offset;
    return std::min(offset, text.size());
  };
  const std::size_t first = on_a_character(std::min(selection_.anchor, selection_.cursor));
  text.replace(first, on_a_character(std::max(selection_.anchor, selection_.cursor)) - first, words);
  selection_.anchor = selection_.cursor = static_cast<int>(first + words.size()) - back;
  takes_keyboard_ = restores_selection_ = true;
}

void CodeField::select_all(const std::string& text) {
  selection_ = {0, static_cast<int>(text.size())};
  takes_keyboard_ = restores_selection_ = true;
}

}  // namespace mandelscope::ui
