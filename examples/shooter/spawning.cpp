#include "spawning.hpp"

#include <cmath>
#include <limits>
#include <numbers>

namespace shooter {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr int indestructible = std::numeric_limits<int>::max();
constexpr std::size_t asteroid_count = 160;

Thing planet(const Point& center, float radius, const Color& color) {
  const Flight flight{
      .center = center, .spin = {0, 0.03F, 0.01F}, .scale = {radius, radius, radius}};
  return {Kind::planet, nullptr, color, indestructible, flight};
}

Thing asteroid(const Designs& designs, Dice& dice) {
  constexpr float clear_lane = 34;  // Around the z axis, along which the player sets out.
  Vec3 place;
  while (std::hypot(place.x, place.y) < clear_lane) place = dice.within(330);
  const float size = 2 + 11 * std::pow(dice.between(0, 1), 3.0F);
  const Flight flight{.center = Point{0, 0, -100} + place,
                      .spin = dice.within(3 / size),
                      .scale = (Vec3{1, 1, 1} + dice.within(0.45F)) * size};
  const Color color = Color{0.62F, 0.54F, 0.48F}.lit(dice.between(0.7F, 1.1F));
  return {Kind::asteroid, &designs[rock], color, static_cast<int>(2 * size), flight};
}

}  // namespace

nestbox::Transform Flight::pose_at(float time) const {
  const float angle = phase + pace * time, sine = std::sin(angle), cosine = std::cos(angle);
  const Vec3 offset{reach.x * cosine, reach.y * std::sin(2 * angle), reach.z * sine};
  const Vec3 ahead{-reach.x * sine, 2 * reach.y * std::cos(2 * angle), reach.z * cosine};
  const nestbox::Quat heading = reach == Vec3{} ? tilt : graphics::facing(ahead * pace);
  return {center + offset, graphics::turned(heading, spin * time), scale};
}

float Dice::between(float low, float high) {
  return low + (high - low) * std::ldexp(static_cast<float>(engine_()), -32);
}

Vec3 Dice::within(float radius) {
  for (;;) {
    const Vec3 point{between(-1, 1), between(-1, 1), between(-1, 1)};
    if (math::length(point) <= 1) return point * radius;
  }
}

std::vector<Thing> opening_scene(const Designs& designs, Dice& dice) {
  const Flight adrift{.tilt = graphics::facing({0, -0.25F, 1}), .scale = {2.5F, 2.5F, 2.5F}};
  std::vector<Thing> things{
      {Kind::player, &designs[dragonfly], {0.72F, 0.82F, 1}, 5, {.center = {0, 0, 42}}},
      {Kind::wreck, &designs[dragonfly], {0.66F, 0.64F, 0.62F}, 12, adrift},
      planet({-470, -130, -620}, 270, {0.22F, 0.46F, 0.85F}),
      planet({330, 150, -520}, 64, {0.9F, 0.5F, 0.3F}),
      planet({120, -50, -170}, 20, {0.62F, 0.5F, 0.85F}),
      planet({260, 60, 640}, 160, {0.3F, 0.7F, 0.55F})};
  for (std::size_t i = 0; i < asteroid_count; ++i) things.push_back(asteroid(designs, dice));
  return things;
}

Thing enemy_ship(const Designs& designs, Dice& dice, const Point& middle, float spread) {
  constexpr std::array<Color, ship_designs> liveries{
      {{1, 0.42F, 0.36F}, {0.95F, 0.55F, 0.95F}, {1, 0.72F, 0.36F}}};
  const auto design = static_cast<std::size_t>(dice.between(0, 100)) % ship_designs;
  const float size = dice.between(1, 1.8F), turn = dice.between(-1, 1);
  const Flight flight{.center = middle + dice.within(spread),
                      .reach = {dice.between(35, 80), dice.between(4, 18), dice.between(35, 80)},
                      .pace = std::copysign(dice.between(0.15F, 0.3F), turn),
                      .phase = dice.between(0, 2 * pi),
                      .spin = {0, std::abs(turn) < 0.2F ? 1.5F : 0, dice.between(-2, 2)},
                      .scale = {size, size, size}};
  return {Kind::ship, &designs[design], liveries[design], 3, flight};
}

}  // namespace shooter
