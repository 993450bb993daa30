#include "hud.hpp"

#include <algorithm>
#include <cmath>

#include "graphics/overlay.hpp"
#include "graphics/window.hpp"

namespace shooter {
namespace {

using graphics::begin_text;
using graphics::to_imgui;

void show_advice(const Game& game) {
  if (game.wave > 0 && game.player().is_alive()) return;
  begin_text("advice", {0.5F, 0.17F});
  ImGui::TextUnformatted(game.player().is_alive()
                             ? "Try a shot between the wreck's wings. Steer to set out."
                             : "Your ship is lost. Press R to fly again.");
  ImGui::End();
}

/// An arrow shows which way to turn, unless that ship is ahead already.
void point_to_nearest_ship(const Game& game, const graphics::Camera& camera) {
  std::optional<Vec3> nearest;
  for (const Thing& thing : game.things) {
    if (thing.kind != Kind::ship || !thing.is_alive()) continue;
    const Vec3 offset = thing.pose.position - camera.eye;
    if (!nearest || math::length(offset) < math::length(*nearest)) nearest = offset;
  }
  if (!nearest || game.has_swarm) return;
  const Vec3 seen = math::rotate(math::inverse(camera.rotation), *nearest);
  if (std::hypot(seen.x, seen.y) < -seen.z * camera.spread) return;

  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const auto corner = [&](float turn, float share_of_height) {
    const float angle = std::atan2(-seen.y, seen.x) + turn, radius = share_of_height * screen.y;
    return ImVec2{screen.x / 2 + radius * std::cos(angle), screen.y / 2 + radius * std::sin(angle)};
  };
  ImGui::GetForegroundDrawList()->AddTriangleFilled(
      corner(-0.035F, 0.38F), corner(0, 0.41F), corner(0.035F, 0.38F),
      ImGui::GetColorU32(to_imgui(nestbox::palette::struck)));
}

}  // namespace

void Hud::show(const Game& game, const graphics::Camera& camera) {
  if (!game.news.empty()) latest_news_ = game.news.back();
  constexpr float smoothing_seconds = 0.25F;
  const float share = std::min(ImGui::GetIO().DeltaTime / smoothing_seconds, 1.0F);
  collision_seconds_ += (game.collision_seconds - collision_seconds_) * share;

  ImGui::SetNextWindowSize({320, 0});
  begin_text("round", {0, 0});
  ImGui::Text("Score %d     Armor %d     Ships %zu", game.score, game.player().armor,
              game.count(Kind::ship));
  ImGui::TextColored(to_imgui(nestbox::palette::struck), "%s", latest_news_.c_str());
  ImGui::End();

  begin_text("collisions", {1, 0});
  ImGui::TextColored(to_imgui(nestbox::palette::box), "Collisions: %.2f ms a frame",
                     1000 * collision_seconds_);
  const std::ptrdiff_t bodies = std::count_if(game.things.begin(), game.things.end(),
                                              [](const Thing& thing) { return thing.is_alive(); });
  ImGui::Text("%td bodies, as %s", bodies, game.is_exact ? "triangles" : "boxes");
  ImGui::End();

  begin_text("keys", {0.5F, 1});
  ImGui::TextDisabled(
      "WASD steer    Q E roll    Shift boost    Click fire    B show boxes    T triangles    "
      "M more ships    R restart");
  ImGui::End();

  show_advice(game);
  point_to_nearest_ship(game, camera);
  graphics::show_crosshair(ImGui::GetMousePos());
}

}  // namespace shooter
