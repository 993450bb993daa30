#include "painter.hpp"

#include <algorithm>
#include <cmath>

namespace walk {
namespace {

using graphics::Drawable;
using graphics::Style;
using nestbox::Color;
namespace palette = nestbox::palette;

constexpr Color shadow{0.05F, 0.12F, 0.2F, 0.4F};

Color color_of(Material material) {
  switch (material) {
    case Material::earth: return {0.56F, 0.8F, 0.42F};
    case Material::stone: return {1, 0.95F, 0.86F};
    case Material::wood: return {0.9F, 0.62F, 0.36F};
    case Material::glass: return {0.7F, 0.9F, 1, 0.2F};
    case Material::steel: return {0.5F, 0.66F, 0.92F};
    case Material::leaves: return {0.3F, 0.7F, 0.42F};
  }
  return {};
}

enum class Cover { light_grass, dark_grass, cliff };

/// Grass is checkered, so that movement shows. A cliff is what the player cannot climb.
Drawable terrain_under(const Piece& terrain, Cover cover) {
  nestbox::Mesh mesh = terrain.model.mesh();
  std::erase_if(mesh.triangles, [&](const nestbox::Triangle& corners) {
    const auto corner = [&](int i) {
      return math::to_world(terrain.pose, mesh.vertices[corners[i]]);
    };
    const Vec3 normal = math::normalize(math::cross(corner(1) - corner(0), corner(2) - corner(0)));
    if (std::abs(normal.y) < std::cos(Player::gait.max_slope)) return cover != Cover::cliff;
    const Vec3 sum =
        mesh.vertices[corners[0]] + mesh.vertices[corners[1]] + mesh.vertices[corners[2]];
    const bool is_light = (static_cast<int>(sum.x / 3) + static_cast<int>(sum.z / 3)) % 2 == 0;
    return cover != (is_light ? Cover::light_grass : Cover::dark_grass);
  });
  return Drawable::surface(mesh);
}

}  // namespace

Painter::Look::Look(std::span<const nestbox::Part> parts)
    : surface(Drawable::surface(parts)), edges(Drawable::edges(parts)) {}

Painter::Painter(const Game& game)
    : light_grass_(terrain_under(game.level.pieces.front(), Cover::light_grass)),
      dark_grass_(terrain_under(game.level.pieces.front(), Cover::dark_grass)),
      cliffs_(terrain_under(game.level.pieces.front(), Cover::cliff)),
      cube_(std::array{nestbox::Part{nestbox::Box{.half_size = {1, 1, 1}}}}) {
  for (const Piece& piece : game.level.pieces) pieces_.emplace_back(piece.model.parts());
  for (const nestbox::Part& part : game.robot.hit_boxes.parts)
    hit_boxes_.emplace_back(std::span(&part, 1));
}

void Painter::draw(const Game& game, bool shows_hit_boxes) {
  const graphics::Camera camera{game.player.eye(), game.player.view(), 0.6F};
  renderer_.begin(camera, {0.48F, 0.64F, 0.6F}, {0.33F, 0.56F, 0.88F}, {1, 1, 1});
  const nestbox::Transform& terrain = game.level.pieces.front().pose;
  renderer_.draw(light_grass_, {terrain, color_of(Material::earth)}, Style::shaded);
  renderer_.draw(dark_grass_, {terrain, color_of(Material::earth).lit(0.95F)}, Style::shaded);
  renderer_.draw(cliffs_, {terrain, {0.72F, 0.72F, 0.78F}}, Style::shaded);
  draw_robot(game.robot);

  // Glass comes last, since it hides nothing.
  for (const Style style : {Style::shaded, Style::glowing}) {
    auto look = pieces_.begin();
    for (const Piece& piece : game.level.pieces) {
      const auto& [surface, edges] = *look++;
      const Color color = color_of(piece.material);
      if ((color.alpha < 1) != (style == Style::glowing)) continue;
      if (style == Style::shaded) renderer_.draw_shadow(surface, {piece.pose, shadow});
      renderer_.draw(surface, {piece.pose, color}, style);
      renderer_.draw(edges, {piece.pose, color.lit(0.4F).faded(0.6F)}, Style::glowing);
    }
  }
  if (shows_hit_boxes) draw_hit_boxes(game);
  draw_shot(game);
}

void Painter::draw_robot(const Robot& robot) {
  constexpr std::array<Color, 3> materials{{{1, 0.45F, 0.15F}, {0.2F, 0.22F, 0.28F}, {0.4F, 1, 1}}};
  for (std::uint32_t material = 0; material < materials.size(); ++material) {
    std::vector<nestbox::Triangle> triangles;
    for (std::size_t i = 0; i < robot.scene.mesh.triangles.size(); ++i) {
      if (robot.scene.material_of_triangle[i] == material)
        triangles.push_back(robot.scene.mesh.triangles[i]);
    }
    const Drawable surface = Drawable::surface({robot.vertices, triangles});
    renderer_.draw_shadow(surface, {robot.pose, shadow});
    renderer_.draw(surface, {robot.pose, materials[material]}, Style::shaded);
  }
}

void Painter::draw_hit_boxes(const Game& game) {
  const Robot& robot = game.robot;
  std::uint32_t part = 0;
  for (const Look& look : hit_boxes_) {
    const std::uint32_t bone = robot.hit_boxes.nodes[robot.hit_boxes.node_of_part[part]].index;
    const nestbox::Transform pose =
        math::compose(robot.pose, *nestbox::transform_from_matrix(robot.bones[bone].data()));
    const bool is_struck = std::ranges::any_of(game.last_shot.impacts, [&](const Impact& impact) {
      return impact.body == robot.body && impact.hit.part == part;
    });
    if (is_struck) renderer_.draw(look.surface, {pose, palette::struck.faded(0.4F)}, Style::x_ray);
    renderer_.draw(look.edges, {pose, is_struck ? palette::struck : palette::box}, Style::x_ray);
    ++part;
  }
}

/// It stays until the next, so that the player can walk around it.
void Painter::draw_shot(const Game& game) {
  const Shot& shot = game.last_shot;
  std::vector<graphics::Copy> cubes;
  for (std::size_t i = 1; i < shot.path.size(); ++i) {
    Point start = shot.path[i - 1];
    // From the eye itself a trail would be a dot, so it starts at the right hand.
    if (i == 1)
      start = start + (math::normalize(math::cross(shot.path[1] - start, up)) - up) * 0.3F;
    const Vec3 half = (shot.path[i] - start) * 0.5F;
    cubes.push_back({{start + half, graphics::facing(half), {0.004F, 0.004F, math::length(half)}},
                     {1, 0.95F, 0.5F}});
  }
  for (const Impact& impact : shot.impacts) {
    if (impact.body == game.robot.body) continue;
    cubes.push_back(
        {{impact.hit.point, graphics::facing(impact.hit.normal), {0.04F, 0.04F, 0.005F}},
         palette::uncovered});
  }
  renderer_.draw(cube_.surface, cubes, Style::glowing);
}

}  // namespace walk
