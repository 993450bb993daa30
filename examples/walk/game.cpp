#include "game.hpp"

namespace walk {

void Game::step(const Controls& controls, float seconds) {
  has_begun = has_begun || controls.fires || controls.heading != Vec3{};
  level.start_moving(world, player.feet, seconds);
  player.move(world, controls, seconds);
  level.finish_moving(world);
  tell_of_ground();
  // The robot moves after the shot, which so meets it as it was last drawn.
  if (controls.fires) fire();
  robot.animate(world, has_begun, seconds);
}

void Game::fire() {
  constexpr float range = 100;
  last_shot = shoot(world, level, {player.eye(), math::rotate(player.view(), {0, 0, -1}), range});
  if (last_shot.impacts.empty()) news.emplace_back("Hit nothing");
  for (const auto& [kind, body, hit] : last_shot.impacts) {
    if (kind == Impact::Kind::pierced) {
      news.push_back("Went through the " + name_of(body));
    } else if (kind == Impact::Kind::bounced) {
      news.push_back("Bounced off the " + name_of(body));
    } else if (body != robot.body || hit.started_inside) {
      news.push_back("Hit the " + name_of(body));
    } else if (robot.bone_of(hit.part) != "Head") {
      news.push_back("Hit the robot's " + robot.bone_of(hit.part));
    } else {
      news.emplace_back("Head shot!");
      ++head_shots;
      robot.knock_down();
    }
  }
}

void Game::tell_of_ground() {
  if (!player.ground || player.ground->body == last_ground_) return;
  last_ground_ = player.ground->body;
  news.push_back("On the " + name_of(last_ground_));
}

std::string Game::name_of(nestbox::BodyId body) const {
  const Piece* piece = level.piece_of(body);
  return piece != nullptr ? piece->name : "robot";
}

}  // namespace walk
