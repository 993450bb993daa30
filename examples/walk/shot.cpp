#include "shot.hpp"

#include <algorithm>
#include <array>

namespace walk {
namespace {

/// The meters of it that a bullet can go through.
float piercing_depth(Material material) {
  switch (material) {
    case Material::leaves: return 10;
    case Material::wood:
    case Material::glass: return 0.3F;
    default: return 0;
  }
}

Impact::Kind outcome(const Piece* piece, const nestbox::Passage& passage) {
  if (piece == nullptr) return Impact::Kind::stopped;  // The robot.
  if (piece->material == Material::steel) return Impact::Kind::bounced;
  // This is along the ray, so a wall is thicker to a shot at a slant.
  const float thickness = passage.out.t - passage.in.t;
  return thickness < piercing_depth(piece->material) ? Impact::Kind::pierced
                                                     : Impact::Kind::stopped;
}

/// Follows one straight stretch, and returns the next if there is a ricochet.
std::optional<nestbox::Ray> fly(const World& world, const Level& level, const nestbox::Ray& ray,
                                Shot& shot) {
  std::array<nestbox::BodyPassage, 16> passages;
  const std::size_t count = std::min(world.raycast_through(ray, passages), passages.size());
  for (const nestbox::BodyPassage& passage : std::span(passages).first(count)) {
    const Impact::Kind kind = outcome(level.piece_of(passage.body), passage);
    shot.impacts.push_back({kind, passage.body, passage.in});
    if (kind == Impact::Kind::pierced) continue;
    shot.path.push_back(passage.in.point);
    if (kind == Impact::Kind::stopped) return std::nullopt;

    const Vec3 normal = passage.in.normal;
    const Vec3 mirrored = ray.direction - normal * (2 * math::dot(ray.direction, normal));
    return world.ray_from(ray, {passage.in, passage.body}, mirrored, ray.max_t - passage.in.t);
  }
  shot.path.push_back(ray.origin + ray.direction * ray.max_t);
  return std::nullopt;
}

}  // namespace

Shot shoot(const World& world, const Level& level, const nestbox::Ray& aim) {
  constexpr int most_bounces = 3;
  Shot shot{.path = {aim.origin}};
  std::optional<nestbox::Ray> ray = aim;
  for (int bounces = 0; ray && bounces <= most_bounces; ++bounces)
    ray = fly(world, level, *ray, shot);
  return shot;
}

}  // namespace walk
