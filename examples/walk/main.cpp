// A small game on foot. Its use of Nestbox is in player.cpp, level.cpp, shot.cpp and robot.cpp.
#include <algorithm>
#include <cstdio>
#include <utility>

#include "graphics/overlay.hpp"
#include "graphics/window.hpp"
#include "painter.hpp"

namespace walk {
namespace {

/// A slower frame slows the game down.
constexpr float longest_step = 0.05F;

Controls read_controls(const graphics::Window& window, float seconds) {
  constexpr float radians_per_pixel = 0.0025F, radians_per_second = 1.5F;
  const auto axis = [&window](SDL_Scancode more, SDL_Scancode less) {
    return (window.is_held(more) ? 1.0F : 0.0F) - (window.is_held(less) ? 1.0F : 0.0F);
  };
  const auto angle = [&](float keys, float mouse) {
    return keys * radians_per_second * seconds - mouse * radians_per_pixel;
  };
  return {
      .heading = {axis(SDL_SCANCODE_D, SDL_SCANCODE_A), 0, axis(SDL_SCANCODE_S, SDL_SCANCODE_W)},
      .turn = angle(axis(SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT), window.mouse_movement().x),
      .tilt = angle(axis(SDL_SCANCODE_UP, SDL_SCANCODE_DOWN), window.mouse_movement().y),
      .jumps = window.is_held(SDL_SCANCODE_SPACE),
      .fires = ImGui::IsMouseClicked(ImGuiMouseButton_Left)};
}

void show_text(const Game& game, std::span<const std::string> latest_news) {
  graphics::begin_text("news", {0, 0});
  ImGui::Text("Head shots %d", game.head_shots);
  for (const std::string& line : latest_news)
    ImGui::TextColored(graphics::to_imgui(nestbox::palette::struck), "%s", line.c_str());
  ImGui::End();

  if (!game.has_begun) {
    graphics::begin_text("advice", {0.5F, 0.2F});
    ImGui::TextUnformatted("Shoot the robot through the window, or by way of the steel plate.");
    ImGui::TextUnformatted("Then follow the wall on your left, and climb the tower.");
    ImGui::End();
  }

  graphics::begin_text("keys", {0.5F, 1});
  ImGui::TextUnformatted(
      "WASD walk    Mouse look    Space jump    Click fire    B hit boxes    R restart    Esc "
      "quit");
  ImGui::End();
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  graphics::show_crosshair({screen.x / 2, screen.y / 2});
}

void play() {
  graphics::Window window("Nestbox walk");
  window.capture_mouse();
  Game game;
  Painter painter(game);
  std::vector<std::string> latest_news;
  bool shows_hit_boxes = false;

  while (window.begin_frame() && !window.was_pressed(SDL_SCANCODE_ESCAPE)) {
    if (window.was_pressed(SDL_SCANCODE_B)) shows_hit_boxes = !shows_hit_boxes;
    if (window.was_pressed(SDL_SCANCODE_R)) game = Game();

    const float seconds = std::min(ImGui::GetIO().DeltaTime, longest_step);
    game.step(read_controls(window, seconds), seconds);
    for (const std::string& line : game.news) graphics::log_line(line);
    if (!game.news.empty()) latest_news = std::exchange(game.news, {});

    painter.draw(game, shows_hit_boxes);
    show_text(game, latest_news);
    window.end_frame();
  }
}

}  // namespace
}  // namespace walk

int main(int count, char** /*words*/) {
  if (count > 1) {
    std::fputs("usage: nestbox-walk\n", stderr);
    return 2;
  }
  return nestbox::graphics::exit_status_of("nestbox-walk", walk::play);
}
