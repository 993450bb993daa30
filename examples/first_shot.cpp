#include <cstdio>
#include <nestbox/io.hpp>
#include <nestbox/nestbox.hpp>

int main() {
  const auto mesh = nestbox::read_mesh("assets/ships/dragonfly.obj");
  if (!mesh) return std::puts(mesh.error().message.c_str()), 1;
  const nestbox::Model model = *nestbox::Model::from_mesh(*mesh);  // Build once.

  // Then pose it however you like, and ask.
  const auto ship =
      model.at({.position = {0, 0, -40}, .rotation = {0, 1, 0, 1}, .scale = {2, 2, 3}});
  std::printf("in its bound: %d\n", nestbox::contains(ship.bound(), {1, 0, -41}));
  if (const auto hit = nestbox::raycast({.origin = {0, 0, 0}, .direction = {0, 0, -1}}, ship)) {
    std::printf("shot triangle %u at t = %g\n", hit->part, hit->t);
  }
  const nestbox::Sphere bullet{.center = {0, 0, 0}, .radius = 0.1F};
  if (const auto hit = nestbox::sweep(bullet, {{0, 0, -80}}, ship, {.rotation = {0, 9, 0}})) {
    std::printf("the spinning ship stopped the bullet at t = %g\n", hit->t);
  }
}
