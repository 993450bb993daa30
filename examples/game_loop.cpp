// Spinning ships fly past a turret, which shoots at them. Those that are hit, or collide, are lost.
#include <cstdio>
#include <nestbox/nestbox.hpp>
#include <vector>

int main() {
  const nestbox::Box hull_and_wing[] = {{.half_size = {0.5F, 0.5F, 3}},
                                        {.half_size = {4, 0.1F, 1}}};
  const nestbox::Model ship = *nestbox::Model::from_boxes(hull_and_wing);

  nestbox::World world;
  const nestbox::BodyId turret = world.add(nestbox::Sphere{.radius = 2});
  std::vector<nestbox::BodyId> ships;
  for (unsigned number = 0; number < 20; ++number)
    ships.push_back(
        world.add(ship, {.position = {-20.0 - 9 * number, 0, -30}}, {.user_data = number}));

  std::vector<nestbox::Point> bullets;
  const nestbox::Motion bullet_flight{.translation = {0, 0, -12}};

  for (int frame = 0; frame < 200; ++frame) {
    // Each ship starts where its last motion ended. The id of a lost one gets no answer.
    for (const nestbox::BodyId id : ships) {
      const auto pose = world.transform(id);
      const auto motion = world.motion(id);
      if (!pose || !motion) continue;
      world.move(id, nestbox::advance(*pose, *motion, 1));
      const float speed = id.index % 7 == 0 ? 1.1F : 1;
      world.set_motion(id, {.translation = {speed, 0, 0}, .rotation = {0, 0, 0.7F}});
    }

    // A sweep follows both the bullet and the ship through the frame, so no wing is missed.
    if (frame % 12 == 0) bullets.emplace_back();
    for (nestbox::Point& bullet : bullets) {
      if (const auto hit = world.sweep(bullet, bullet_flight, {.ignore = turret})) {
        std::printf("frame %d: ship %d is shot in the %s\n", frame,
                    static_cast<int>(world.user_data(hit->body).value_or(0)),
                    hit->part == 0 ? "hull" : "wing");
        world.remove(hit->body);
      }
      bullet = bullet + bullet_flight.translation;
    }
    std::erase_if(bullets, [](const nestbox::Point& bullet) { return bullet.z < -100; });

    // The lists stay as they are while bodies are removed.
    for (const auto& [a, b] : world.detect().began) {
      std::printf("frame %d: two ships collide\n", frame);
      world.remove(a);
      world.remove(b);
    }
  }
  std::printf("%zu ships got through\n", world.size() - 1);
}
