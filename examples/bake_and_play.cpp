// From a file to a world, as the manual shows it. Run it from the project's root.
#include <cstdio>
#include <nestbox/bake.hpp>
#include <nestbox/io.hpp>
#include <nestbox/nestbox.hpp>

namespace {

int fail(const nestbox::Error& error) { return std::puts(error.message.c_str()), 1; }
void damage(nestbox::BodyId body) { std::printf("body %u is hit\n", body.index); }
void explode(nestbox::BodyId a, nestbox::BodyId b) {
  std::printf("bodies %u and %u collide\n", a.index, b.index);
}

void shoot_and_ram(const nestbox::Model& model) {
  const nestbox::Point muzzle{0, 0, 0};
  const nestbox::Vec3 aim{0, 0, -1};

  nestbox::World world;
  const nestbox::BodyId player = world.add(nestbox::Sphere{.radius = 1});
  const nestbox::BodyId ship = world.add(model, {.position = {0, 0, -30}}, {.user_data = 7});

  if (const auto hit = world.raycast({muzzle, aim}, {.ignore = player})) damage(hit->body);
  world.move(ship, {.position = {0, 0, -1}});
  for (const auto& [a, b] : world.detect().began) explode(a, b);
}

void shoot_a_fast_ship(const nestbox::Model& model) {
  nestbox::ThreadPool pool;  // Or your own class, with one function: run(count, job).
  nestbox::World world(pool);

  const nestbox::BodyId ship = world.add(model);
  const nestbox::Transform last_pose{.position = {-50, 0, -30}},
      next_pose{.position = {50, 0, -30}};
  const nestbox::Sphere bullet{.radius = 0.1F};
  const nestbox::Vec3 velocity{0, 0, -3600};
  const float seconds = 1.0F / 60;

  world.move(ship, last_pose);
  world.set_next_pose(ship, next_pose);
  if (const auto hit = world.sweep(bullet, {.translation = velocity * seconds})) damage(hit->body);
}

}  // namespace

int main() {
  const auto mesh = nestbox::read_mesh("assets/ships/dragonfly.obj");
  if (!mesh) return fail(mesh.error());  // Such as: ship.obj: line 12: a face names vertex 9, ...

  const auto boxes = nestbox::bake_boxes(*mesh, {.max_boxes = 4});
  if (!boxes) return fail(boxes.error());
  const nestbox::Model model = *nestbox::Model::from_boxes(*boxes);

  shoot_and_ram(model);
  shoot_a_fast_ship(model);
}
