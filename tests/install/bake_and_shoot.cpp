// Bakes a box around a pyramid, and shoots at it in a world.
#include <cmath>
#include <cstdio>
#include <nestbox/bake.hpp>
#include <nestbox/nestbox.hpp>

int main() {
  const nestbox::Mesh pyramid{{{-2, 0, -2}, {2, 0, -2}, {2, 0, 2}, {-2, 0, 2}, {0, 1, 0}},
                              {{0, 1, 2}, {0, 2, 3}, {0, 4, 1}, {1, 4, 2}, {2, 4, 3}, {3, 4, 0}}};
  const auto boxes = nestbox::bake_boxes(pyramid, {.max_boxes = 1});
  if (!boxes) return std::puts(boxes.error().message.c_str()), 1;

  nestbox::ThreadPool pool(2);
  nestbox::World world(pool);
  world.add(*nestbox::Model::from_boxes(*boxes), {.position = {0, 10, 0}});
  const auto hit = world.raycast({.origin = {0, 0, 0}, .direction = {0, 1, 0}});
  if (!hit) return std::puts("the shot missed"), 1;
  std::printf("shot box %u at t = %g, with %s\n", hit->part, hit->t, nestbox::simd_target());
  return std::abs(hit->t - 10) < 0.01F ? 0 : 1;
}
