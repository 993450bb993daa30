// The README's example. Run it from the project's root.
#include <cstdio>
#include <nestbox/io.hpp>
#include <nestbox/nestbox.hpp>

int main() {
  const auto mesh = nestbox::read_mesh("assets/ships/dragonfly.obj");
  if (!mesh) return std::puts(mesh.error().message.c_str()), 1;
  const nestbox::Model model = *nestbox::Model::from_mesh(*mesh);  // Build once, pose at will.
  const auto ship = model.at({.position = {0, 0, -40}, .scale = {2, 2, 3}});

  if (nestbox::contains(ship.bound(), {1, 0, -41})) std::puts("the point is in the ship's bound");
  if (const auto hit = nestbox::raycast({.origin = {0, 0, 0}, .direction = {0, 0, -1}}, ship))
    std::printf("the ray hit triangle %u at t = %g\n", hit->part, hit->t);
  const nestbox::Sphere bullet{.center = {0, 0, 0}, .radius = 0.1F};
  if (const auto hit = nestbox::sweep(bullet, {{0, 0, -80}}, ship, {.rotation = {0, 9, 0}}))
    std::printf("the spinning ship stopped the bullet at t = %g\n", hit->t);
}
