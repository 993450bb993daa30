// Every verb once, as docs/queries.md shows them. Exits with 1 if an answer is not the stated one.
#include <array>
#include <cmath>
#include <cstdio>
#include <nestbox/nestbox.hpp>

namespace {

bool is_about(double value, double expected) { return std::abs(value - expected) < 1e-5; }

bool points(const nestbox::Instance& room) {
  const std::array<nestbox::Point, 2> sparks{{{0, -0.5, 0}, {0, 1, 0}}};
  std::array<std::uint8_t, 2> inside{};
  const bool is_in = nestbox::contains(room, sparks[0]);              // true
  const std::size_t count = nestbox::contains(room, sparks, inside);  // 1, and inside is {1, 0}
  return is_in && count == 1 && inside[0] == 1 && inside[1] == 0;
}

bool rays(const nestbox::Instance& room) {
  const nestbox::Ray shot{.origin = {0, 1, 0}, .direction = {1, 0, 0}, .max_t = 100};
  const auto hit = nestbox::raycast(shot, room);             // t is 4, part is 1
  const bool is_blocked = nestbox::raycast_any(shot, room);  // true, and quicker to tell
  std::array<nestbox::Hit, 4> hits;
  const std::size_t count = nestbox::raycast_all(shot, room, hits);  // 1, even if none fits
  return hit && is_about(hit->t, 4) && hit->part == 1 && is_blocked && count == 1;
}

bool pierce(const nestbox::Instance& room) {
  const nestbox::Ray shot{{0, 1, 0}, {1, 0, 0}};
  std::array<nestbox::Passage, 4> walls;
  const std::size_t count = nestbox::raycast_through(shot, room, walls);  // 1
  const float thickness = walls[0].out.t - walls[0].in.t;                 // 2
  return count == 1 && is_about(thickness, 2);
}

bool ricochet(const nestbox::Instance& room) {
  const nestbox::Ray shot{{0, 1, 0}, {1, -1, 0}};
  const auto hit = nestbox::raycast(shot, room);  // The floor, at x = 1.
  if (!hit) return false;
  const nestbox::Ray bounce = nestbox::ray_from(shot, *hit, room, {1, 1, 0});
  const auto next = nestbox::raycast(bounce, room);  // The wall: t is 3, part is 1
  return next && is_about(next->t, 3) && next->part == 1;
}

bool overlap(const nestbox::Instance& room) {
  const nestbox::Sphere blast{{3, 1, 0}, 2};
  std::array<nestbox::PartPair, 8> parts;
  const bool is_hit = nestbox::overlaps(blast, room);                        // true
  const std::size_t count = nestbox::overlapping_parts(blast, room, parts);  // 2: floor and wall
  return is_hit && count == 2;
}

bool distance(const nestbox::Instance& room) {
  const nestbox::Sphere drone{{0, 2, 0}, 0.5F};
  const auto nearest = nestbox::closest(drone, room);    // distance is 1.5, from on_a to on_b
  const auto nearby = nestbox::closest(drone, room, 1);  // nothing within 1
  return nearest && is_about(nearest->distance, 1.5) && !nearby;
}

bool get_unstuck(const nestbox::Instance& room) {
  nestbox::Box crate{{3.7, 0.4, 0}, {0.5F, 0.5F, 0.5F}};
  const auto deepest = nestbox::contact(crate, room);  // 0.2 deep, in the wall
  std::array<nestbox::Contact, 8> points;
  const std::size_t count = nestbox::contacts(crate, room, points);  // 8: 4 on each surface
  const auto push = nestbox::push_out(crate, room);
  if (push) crate.center = crate.center + *push;  // It is at (3.5, 0.5, 0), touching both.
  return deepest && is_about(deepest->depth, 0.2) && count == 8 && is_about(crate.center.x, 3.5) &&
         is_about(crate.center.y, 0.5);
}

bool slide(const nestbox::Instance& room) {
  nestbox::Sphere ball{{0, 1, 0}, 0.5F};
  nestbox::Vec3 step{2, -1, 0};
  for (int bump = 0; bump < 4; ++bump) {
    const auto hit = nestbox::sweep(ball, {step}, room);
    ball.center = ball.center + step * (hit ? hit->t : 1);
    if (!hit || hit->started_inside) break;
    const nestbox::Vec3 n = hit->normal;
    step = (step - n * (step.x * n.x + step.y * n.y + step.z * n.z)) * (1 - hit->t);
  }  // It lands, slides, and ends at (2, 0.5, 0).
  return is_about(ball.center.x, 2) && is_about(ball.center.y, 0.5);
}

bool spin() {
  const nestbox::Box blade{{0, 0, 0}, {2, 0.01F, 0.1F}};
  const nestbox::Motion quarter_turn{.rotation = {0, 0, 1.5707964F}};
  const nestbox::Sphere melon{{1, 1, 0}, 0.1F};
  const auto hit = nestbox::sweep(blade, quarter_turn, melon);  // t is 0.45043
  return hit && is_about(hit->t, 0.45043);
}

}  // namespace

int main() {
  // A floor whose top is y = 0, and a wall whose face is x = 4.
  const std::array<nestbox::Box, 2> boxes{{{{0, -1, 0}, {5, 1, 5}}, {{5, 2, 0}, {1, 3, 5}}}};
  const nestbox::Model model = *nestbox::Model::from_boxes(boxes);
  const nestbox::Instance room = model.at({});

  const bool all_hold = points(room) && rays(room) && pierce(room) && ricochet(room) &&
                        overlap(room) && distance(room) && get_unstuck(room) && slide(room) &&
                        spin();
  std::puts(all_hold ? "Every answer is as stated." : "An answer is wrong.");
  return all_hold ? 0 : 1;
}
