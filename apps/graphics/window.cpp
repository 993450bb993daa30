#include "graphics/window.hpp"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <backends/imgui_impl_opengl3.h>
#include <epoxy/gl.h>
#if __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_sdl.h>
#endif

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <stdexcept>

namespace nestbox::graphics {
namespace {

void connect_to_display() {
#ifdef __linux__
  // Asked for a display that is not there, Wayland would print a complaint of its own.
  if (SDL_getenv("WAYLAND_DISPLAY") == nullptr) SDL_SetHint("SDL_VIDEODRIVER", "x11");
#endif
  SDL_SetMainReady();
  const std::string driver = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : "";
  if (driver.empty() || driver == "offscreen" || driver == "dummy") {
    throw std::runtime_error("there is no display to open a window on");
  }
}

SDL_Window* create_window(const char* title, int samples) {
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
  SDL_GL_SetAttribute(SDL_GL_STENCIL_SIZE, 8);
  SDL_GL_SetAttribute(SDL_GL_MULTISAMPLEBUFFERS, samples > 0 ? 1 : 0);
  SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, samples);
  SDL_Rect screen{0, 0, 1280, 800};
  SDL_GetDisplayUsableBounds(0, &screen);
  return SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                          std::min(screen.w, 1280), std::min(screen.h, 800),
                          SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
}

void choose_font() {
  ImFontConfig font;
  font.SizePixels = 16;
  ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
  const char* const smooth_font = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
  if (std::error_code ignored; std::filesystem::exists(smooth_font, ignored)) {
    fonts.AddFontFromFileTTF(smooth_font, font.SizePixels);
  } else {
    fonts.AddFontDefault(&font);
  }
}

void choose_style() {
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {16, 14};
  style.FramePadding = style.ItemSpacing = {8, 5};
  style.FrameRounding = style.GrabRounding = 4;
  style.WindowBorderSize = 0;
  style.Colors[ImGuiCol_WindowBg] = to_imgui(palette::backdrop_bottom.faded(0.88F));
  style.Colors[ImGuiCol_Text] = to_imgui(palette::text);
  style.Colors[ImGuiCol_TextDisabled] = to_imgui(palette::text.lit(0.62F));
  style.Colors[ImGuiCol_PlotHistogram] = to_imgui(palette::box.lit(0.7F));
}

bool is_release_next() {
  SDL_Event next;
  return SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1 &&
         next.type == SDL_MOUSEBUTTONUP;
}

}  // namespace

Window::Window(const char* title) {
  connect_to_display();
  window_ = create_window(title, 4);
  if (window_ == nullptr) window_ = create_window(title, 0);
  if (window_ != nullptr) context_ = SDL_GL_CreateContext(window_);
  if (context_ == nullptr) {
    throw std::runtime_error(std::string("cannot open an OpenGL 3.3 window: ") + SDL_GetError());
  }
  SDL_GL_SetSwapInterval(1);

  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  choose_font();
  choose_style();
  ImGui_ImplSDL2_InitForOpenGL(window_, context_);
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
  SDL_GL_DeleteContext(context_);
  SDL_DestroyWindow(window_);
  SDL_Quit();
}

void Window::capture_mouse() { SDL_SetRelativeMouseMode(SDL_TRUE); }

bool Window::take(const SDL_Event& event) {
  ImGui_ImplSDL2_ProcessEvent(&event);
  switch (event.type) {
    case SDL_QUIT: is_open_ = false; return false;
    case SDL_DROPFILE:
      dropped_file_ = event.drop.file;
      SDL_free(event.drop.file);
      return true;
    case SDL_MOUSEMOTION:
      mouse_ = ImVec2(event.motion.x, event.motion.y);
      mouse_movement_.x += static_cast<float>(event.motion.xrel);
      mouse_movement_.y += static_cast<float>(event.motion.yrel);
      return !is_release_next();  // A drag must be seen to arrive before it ends.
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      if (event.button.button == SDL_BUTTON_LEFT)
        is_mouse_down_ = event.button.state == SDL_PRESSED;
      return false;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      if (event.key.repeat != 0) return true;
      held_[event.key.keysym.scancode] = event.key.state == SDL_PRESSED;
      if (event.key.state == SDL_PRESSED) pressed_ = event.key.keysym.scancode;
      return false;
    default: return true;
  }
}

bool Window::begin_frame() {
  pressed_ = SDL_SCANCODE_UNKNOWN;
  mouse_movement_ = {};
  dropped_file_.reset();
  SDL_Event event;
  while (SDL_PollEvent(&event) != 0 && take(event)) continue;
  if (!is_open_) return false;

  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplSDL2_NewFrame();
#if IMGUI_VERSION_NUM < 18700
  // These releases ask where the mouse is now, which may be past the events taken so far.
  ImGui::GetIO().MousePos = mouse_;
  ImGui::GetIO().MouseDown[ImGuiMouseButton_Left] = is_mouse_down_;
#endif
  ImGui::NewFrame();

  int width = 0, height = 0;
  SDL_GL_GetDrawableSize(window_, &width, &height);
  glViewport(0, 0, width, height);
  return true;
}

void Window::end_frame() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  SDL_GL_SwapWindow(window_);
  // Where swapping does not wait for the screen, this keeps the loop from spinning.
  constexpr Uint32 rest_milliseconds = 2;
  SDL_Delay(rest_milliseconds);
}

Ray mouse_ray(const Camera& camera) {
  const ImGuiIO& io = ImGui::GetIO();
  return camera.ray_through({io.MousePos.x, io.MousePos.y}, {io.DisplaySize.x, io.DisplaySize.y});
}

void log_line(const std::string& line) {
  std::puts(line.c_str());
  std::fflush(stdout);
}

int exit_status_of(const char* program, const std::function<void()>& body) {
  try {
    body();
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s: %s\n", program, error.what());
    return 1;
  }
}

}  // namespace nestbox::graphics
