// A window with OpenGL and Dear ImGui in it. The mouse is read through ImGui.
#pragma once

#include <SDL_scancode.h>
#include <imgui.h>

#include <bitset>
#include <functional>
#include <optional>
#include <string>

#include "graphics/camera.hpp"
#include "picture/palette.hpp"

struct SDL_Window;
union SDL_Event;

namespace nestbox::graphics {

class Window {
 public:
  /// Throws std::runtime_error, with one line for the user, if there is no display or no OpenGL.
  explicit Window(const char* title);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  /// Takes the input. False once the user has closed the window.
  bool begin_frame();
  /// Draws ImGui's windows on top, and shows the frame.
  void end_frame();

  /// Hides the mouse and keeps it in the window, so that it can move without end.
  void capture_mouse();
  /// How far the mouse moved in this frame.
  [[nodiscard]] Pixel mouse_movement() const { return mouse_movement_; }

  [[nodiscard]] bool is_held(SDL_Scancode key) const { return held_[key]; }
  [[nodiscard]] bool was_pressed(SDL_Scancode key) const { return pressed_ == key; }
  /// The file that was dropped on the window in this frame.
  [[nodiscard]] const std::optional<std::string>& dropped_file() const { return dropped_file_; }

 private:
  /// False if the event ends this frame's input, as a press does, so that a slow frame loses none.
  bool take(const SDL_Event&);

  SDL_Window* window_ = nullptr;
  void* context_ = nullptr;
  bool is_open_ = true;
  std::bitset<SDL_NUM_SCANCODES> held_;
  SDL_Scancode pressed_ = SDL_SCANCODE_UNKNOWN;
  ImVec2 mouse_;
  Pixel mouse_movement_;
  bool is_mouse_down_ = false;
  std::optional<std::string> dropped_file_;
};

/// The ray under the mouse.
Ray mouse_ray(const Camera&);

inline ImVec4 to_imgui(const Color& color) {
  return {color.red, color.green, color.blue, color.alpha};
}

/// Prints a line at once, so that a terminal or a script can follow what the program does.
void log_line(const std::string&);

/// Runs a program's body. If that throws, prints the cause after the program's name and returns 1.
int exit_status_of(const char* program, const std::function<void()>& body);

}  // namespace nestbox::graphics
