// A server judges a shot against the players as the shooter saw them, a few ticks ago.
#include <cstdio>
#include <nestbox/nestbox.hpp>
#include <vector>

namespace {

enum Bone : std::uint32_t { spine, head };

struct Snapshot {
  nestbox::Transform transform;
  std::array<nestbox::Matrix4, 2> bones;
};

struct Player {
  nestbox::BodyId body;
  std::array<Snapshot, 64> history;  // By tick, in a ring.
};

// Stands in for the game's movement and animation: run along x, and duck from tick 100 on.
Snapshot simulate(std::size_t player, std::size_t tick) {
  const auto at_height = [](float y) {
    return nestbox::Matrix4{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, y, 0, 1};
  };
  const float drop = tick < 100 ? 0 : 0.6F;
  return {{.position = {0.1 * static_cast<double>(tick), 0, -10 * static_cast<double>(player)}},
          {at_height(0.7F - drop), at_height(1.6F - drop)}};
}

std::optional<nestbox::BodyHit> judge(nestbox::World& past, std::span<const Player> players,
                                      std::size_t tick, const nestbox::Ray& shot,
                                      nestbox::BodyId shooter) {
  for (const Player& player : players) {
    const Snapshot& then = player.history[tick % player.history.size()];
    past.move(player.body, then.transform);
    past.set_bones(player.body, then.bones);
  }
  return past.raycast(shot, {.ignore = shooter});
}

}  // namespace

int main() {
  const nestbox::Part parts[] = {nestbox::Capsule{{0, -0.5, 0}, {0, 0.5, 0}, 0.2F},
                                 nestbox::Sphere{.radius = 0.12F}};
  const std::uint32_t bone_of_part[] = {spine, head};
  nestbox::AnimatedModel hit_boxes = *nestbox::AnimatedModel::from_parts(parts, bone_of_part);

  const Snapshot standing = simulate(1, 0);
  hit_boxes.set_bones(standing.bones);
  const auto hit = nestbox::raycast({{0, 1.6, 0}, {0, 0, -1}}, hit_boxes.at(standing.transform));
  if (hit && !hit->started_inside && bone_of_part[hit->part] == head) std::puts("head shot");

  nestbox::World past;
  std::vector<Player> players(8);
  for (Player& player : players) player.body = past.add(hit_boxes);
  for (std::size_t tick = 0; tick <= 102; ++tick) {
    for (std::size_t i = 0; i < players.size(); ++i)
      players[i].history[tick % players[i].history.size()] = simulate(i, tick);
  }

  // Player 0 aimed at tick 96, and the shot arrives at tick 102.
  const nestbox::Ray shot{{9.6, 1.6, 0}, {0, 0, -1}};
  for (const std::size_t tick : {96U, 102U}) {
    const auto found = judge(past, players, tick, shot, players[0].body);
    const bool is_head_shot = found && !found->started_inside && bone_of_part[found->part] == head;
    std::printf("at tick %zu: %s\n", tick, is_head_shot ? "head shot" : found ? "hit" : "miss");
  }
}
