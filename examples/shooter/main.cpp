// A small space shooter. Its use of Nestbox is all in collisions.cpp and designs.cpp.
#include <algorithm>
#include <charconv>
#include <cstdio>

#include "graphics/window.hpp"
#include "hud.hpp"
#include "painter.hpp"

namespace shooter {
namespace {

/// A slower frame slows the game down, rather than making ships jump.
constexpr float longest_step = 0.1F;

Controls read_controls(const graphics::Window& window, const graphics::Camera& camera) {
  const auto either = [&window](SDL_Scancode key, SDL_Scancode other_key) {
    return window.is_held(key) || window.is_held(other_key) ? 1.0F : 0.0F;
  };
  const Vec3 steering{
      either(SDL_SCANCODE_W, SDL_SCANCODE_UP) - either(SDL_SCANCODE_S, SDL_SCANCODE_DOWN),
      either(SDL_SCANCODE_A, SDL_SCANCODE_LEFT) - either(SDL_SCANCODE_D, SDL_SCANCODE_RIGHT),
      either(SDL_SCANCODE_Q, SDL_SCANCODE_PAGEUP) - either(SDL_SCANCODE_E, SDL_SCANCODE_PAGEDOWN)};
  return {.steering = steering,
          .boosts = either(SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT) > 0,
          .fires = ImGui::IsMouseDown(ImGuiMouseButton_Left) || window.is_held(SDL_SCANCODE_SPACE),
          .sight = graphics::mouse_ray(camera)};
}

/// Follows from behind and above, and turns a little later than the ship does.
void chase(graphics::Camera& camera, const nestbox::Transform& ship, float seconds) {
  const nestbox::Transform now{.rotation = camera.rotation};
  const float share = std::min(7 * seconds, 1.0F);
  camera.rotation = nestbox::advance(now, nestbox::motion_between(now, ship), share).rotation;
  camera.eye = ship.position + math::rotate(camera.rotation, {0, 5.5F, 19});
}

void play(unsigned seed) {
  graphics::Window window("Nestbox shooter");
  const Designs designs = load_designs();
  Game game(designs, seed);
  Painter painter(designs);
  Hud hud;
  graphics::Camera camera{.spread = 0.55F, .nearest = 1};
  bool shows_colliders = false;

  while (window.begin_frame() && !window.was_pressed(SDL_SCANCODE_ESCAPE)) {
    if (window.was_pressed(SDL_SCANCODE_B)) shows_colliders = !shows_colliders;
    if (window.was_pressed(SDL_SCANCODE_T)) game.toggle_exact();
    if (window.was_pressed(SDL_SCANCODE_M)) game.toggle_swarm();
    if (window.was_pressed(SDL_SCANCODE_R)) game = Game(designs, seed);

    const float seconds = std::min(ImGui::GetIO().DeltaTime, longest_step);
    game.step(read_controls(window, camera), seconds);
    for (const std::string& line : game.news) graphics::log_line(line);

    chase(camera, game.player().pose, seconds);
    painter.draw(game, camera, shows_colliders);
    hud.show(game, camera);
    window.end_frame();
    game.news.clear();
  }
}

std::optional<unsigned> parse_seed(std::string_view word) {
  unsigned seed = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), seed);
  if (error != std::errc{} || end != word.data() + word.size()) return std::nullopt;
  return seed;
}

}  // namespace
}  // namespace shooter

int main(int count, char** words) {
  const auto seed = count > 1 ? shooter::parse_seed(words[1]) : std::random_device{}();
  if (!seed || count > 2) {
    std::fputs("usage: nestbox-shooter [SEED]\n", stderr);
    return 2;
  }
  return nestbox::graphics::exit_status_of("nestbox-shooter", [&] { shooter::play(*seed); });
}
