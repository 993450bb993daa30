// What the games draw over their scenes.
#pragma once

#include <imgui.h>

namespace nestbox::graphics {

/// Starts a box of text, which ImGui::End ends. `anchor` runs from (0, 0) at the window's top left
/// to (1, 1) at its bottom right.
inline void begin_text(const char* id, const ImVec2& anchor) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({anchor.x * screen.x, anchor.y * screen.y}, ImGuiCond_Always, anchor);
  ImGui::SetNextWindowBgAlpha(0.55F);
  ImGui::Begin(id, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                   ImGuiWindowFlags_AlwaysAutoResize);
}

/// It takes the place of the mouse's arrow.
inline void show_crosshair(const ImVec2& place) {
  ImGui::SetMouseCursor(ImGuiMouseCursor_None);
  const ImU32 color = ImGui::GetColorU32({0.5F, 0.95F, 1, 0.9F});
  ImGui::GetForegroundDrawList()->AddCircle(place, 12, color, 0, 1.5F);
  ImGui::GetForegroundDrawList()->AddCircleFilled(place, 1.5F, color);
}

}  // namespace nestbox::graphics
