// All of the game's collision code.
#include "collisions.hpp"

namespace shooter {
namespace {

constexpr std::uint32_t moving_layer = 1, scenery_layer = 2;

}  // namespace

void Collisions::reset(std::span<const Thing> things, bool exact) {
  world_ = {};
  bodies_.assign(things.size(), {});
  for (std::size_t index = 0; index < things.size(); ++index) {
    const Thing& thing = things[index];
    if (!thing.is_alive()) continue;
    // Scenery may overlap other scenery without anyone hearing of it.
    const bool moves = thing.kind == Kind::player || thing.kind == Kind::ship;
    const nestbox::BodyOptions options{.layers = moves ? moving_layer : scenery_layer,
                                       .collides_with = moves ? ~0U : moving_layer,
                                       .user_data = index};
    if (const Design* design = thing.design) {
      bodies_[index] = world_.add(exact ? design->triangles : design->boxes, thing.pose, options);
    } else {
      bodies_[index] = world_.add(nestbox::Sphere{.radius = 1}, thing.pose, options);
    }
  }
}

void Collisions::remove(std::size_t thing) { world_.remove(bodies_[thing]); }

// The dead need no check: the id of a removed body names nothing.
void Collisions::follow(std::span<const Thing> things) {
  for (std::size_t index = 0; index < things.size(); ++index) {
    world_.move(bodies_[index], things[index].pose);
    world_.set_motion(bodies_[index], things[index].motion);
  }
}

// At whatever is under the crosshair, or else as far away as something beside it.
Point Collisions::aim(const nestbox::Ray& sight) const {
  constexpr float range = 250, beside = 3;
  const nestbox::Filter others{.ignore = bodies_[player_index]};
  if (const auto hit = world_.raycast(sight, others)) return hit->point;
  const auto passing =
      world_.sweep(nestbox::Sphere{sight.origin, beside}, {sight.direction * range}, others);
  return sight.origin + sight.direction * (passing ? passing->t * range + beside : range);
}

// A sweep follows the bullet and every rolling ship through the frame, however long that lasts.
std::optional<Strike> Collisions::shoot(const Speck& bullet, float seconds) const {
  const auto hit = world_.sweep(bullet.position, {.translation = bullet.velocity * seconds},
                                {.ignore = bodies_[player_index]});
  if (!hit) return std::nullopt;
  return Strike{thing_of(hit->body), hit->part, hit->point};
}

// detect() tells who touches whom. contact() tells where and how deeply, for the few that matter.
Bumps Collisions::bumps() {
  const nestbox::BodyId player = bodies_[player_index];
  const nestbox::Touches touches = world_.detect();
  Bumps found;
  for (const auto& [a, b] : touches.touching) {
    if (a != player && b != player) continue;
    const nestbox::BodyId other = a == player ? b : a;
    if (const auto touch = contact(player, other)) found.rams.push_back({thing_of(other), *touch});
  }
  for (const auto& [a, b] : touches.began) {
    if (const auto touch = contact(a, b)) found.scrapes.push_back(touch->point);
  }
  return found;
}

std::size_t Collisions::thing_of(nestbox::BodyId body) const {
  return world_.user_data(body).value_or(0);
}

std::optional<nestbox::Contact> Collisions::contact(nestbox::BodyId a, nestbox::BodyId b) const {
  const auto shape_a = world_.shape(a), shape_b = world_.shape(b);
  return shape_a && shape_b ? nestbox::contact(*shape_a, *shape_b) : std::nullopt;
}

}  // namespace shooter
