#include "level.hpp"

#include <algorithm>
#include <cmath>

#include "../value_of.hpp"

namespace walk {
namespace {

using nestbox::Box;

/// The box from one corner to the opposite one.
Box block(const Vec3& low, const Vec3& high) { return {(low + high) * 0.5F, (high - low) * 0.5F}; }

nestbox::Model model_of(const std::vector<Box>& boxes) {
  return value_of(nestbox::Model::from_boxes(boxes));
}

/// Flat in the yard, rolling around it, and at last too steep to climb.
float ground_height(float x, float z) {
  const float distance = std::hypot(x, z);
  const float waves = 1.2F + std::sin(0.23F * x + 1) * std::cos(0.19F * z);
  return 2 * std::clamp((distance - 19) / 8, 0.0F, 1.0F) * waves +
         2.2F * std::clamp(distance - 38, 0.0F, 3.5F + waves);
}

Piece make_terrain() {
  constexpr std::uint32_t columns = 65;
  constexpr float cell = 1.5F, corner = -cell * (columns - 1) / 2;
  std::vector<float> heights;
  for (std::uint32_t row = 0; row < columns; ++row) {
    for (std::uint32_t column = 0; column < columns; ++column)
      heights.push_back(ground_height(corner + cell * column, corner + cell * row));
  }
  return {"ground",
          Material::earth,
          value_of(nestbox::Model::from_heights(heights, columns)),
          {.position = {corner, 0, corner}, .scale = {cell, 1, cell}}};
}

void add_trees(std::vector<Piece>& pieces) {
  std::vector<Box> trunks, crowns;
  for (int tree = 0; tree < 28; ++tree) {
    const float angle = 2.4F * tree, distance = 21 + 0.5F * tree;
    const float x = distance * std::cos(angle), z = distance * std::sin(angle);
    const Vec3 root{x, ground_height(x, z), z};
    trunks.push_back({root + up, {0.22F, 2, 0.22F}});
    crowns.push_back(
        {root + up * 3.8F, {1.2F, 1.2F, 1.2F}, math::rotation_about({x, 9, z}, angle)});
  }
  pieces.push_back({"tree", Material::wood, model_of(trunks)});
  pieces.push_back({"leaves", Material::leaves, model_of(crowns)});
}

/// The way along the wall leads through the door, up the stairs and by the lift to the tower.
void add_house(std::vector<Piece>& pieces) {
  std::vector<Box> steps;
  for (int step = 1; step <= 10; ++step)
    steps.push_back(block({-9, 0, -1 - 0.4F * step}, {-6, 0.2F * step, -0.6F - 0.4F * step}));
  pieces.insert(
      pieces.end(),
      {{"wall", Material::stone,
        model_of(
            {block({-9.4F, 0, 2}, {-9, 1.5F, 14}), block({-9.4F, 0, -8}, {-9, 3.5F, 2}),
             block({-9.4F, 0, -15.4F}, {-9, 7.5F, -8}), block({-9, 0, -15.4F}, {-4, 7.5F, -15}),
             block({-9, 2.4F, 1.6F}, {-7.6F, 3.5F, 2}), block({-7.6F, 0, 1.6F}, {-7, 3.5F, 2})})},
       {"stairs", Material::stone, model_of(steps)},
       {"balcony", Material::wood,
        model_of({block({-9, 1.8F, -8}, {-2, 2, -5}), block({-2.3F, 0, -5.3F}, {-2, 1.8F, -5}),
                  block({-2.3F, 0, -8}, {-2, 1.8F, -7.7F})})},
       {"tower", Material::stone, model_of({block({-9, 0, -15}, {-4, 5, -10.5F})})},
       {"chest", Material::wood, model_of({block({-9, 5, -15}, {-7.6F, 5.8F, -13.6F})})}});
}

void add_range(std::vector<Piece>& pieces) {
  pieces.insert(
      pieces.end(),
      {{"window", Material::glass, model_of({block({-1.2F, 0.8F, 5.48F}, {1.2F, 2.4F, 5.52F})})},
       {"fence", Material::wood,
        model_of({block({-1.2F, 0, 5.45F}, {1.2F, 0.8F, 5.55F}),
                  block({-1.35F, 0, 5.45F}, {-1.2F, 2.4F, 5.55F}),
                  block({1.2F, 0, 5.45F}, {3.6F, 2.4F, 5.55F})})},
       {"steel plate", Material::steel, model_of({block({4.5F, 0, 6.2F}, {4.6F, 2.4F, 8.3F})})},
       {"crates", Material::wood,
        model_of({block({6, 0, -3}, {6.9F, 0.9F, -2.1F}), block({7, 0, -3.4F}, {8.8F, 1.8F, -1.6F}),
                  block({-4.4F, 0, -4.6F}, {-3.5F, 0.9F, -3.7F})})}});
}

}  // namespace

Level::Level(World& world) : pieces{make_terrain()} {
  add_trees(pieces);
  add_house(pieces);
  add_range(pieces);
  // The door's origin is its hinge, and the lift's is on its floor.
  door_ = pieces.size();
  pieces.push_back({"door",
                    Material::wood,
                    model_of({block({-1.38F, 0.02F, -0.04F}, {0, 2.38F, 0.04F})}),
                    {.position = {-7.6, 0, 1.8}}});
  lift_ = pieces.size();
  pieces.push_back({"lift",
                    Material::steel,
                    model_of({block({-1.23F, -5, -1.23F}, {1.23F, 0, 1.23F})}),
                    {.position = {-7.75, 3.5, -9.25}}});
  for (Piece& piece : pieces) piece.body = world.add(piece.model, piece.pose);
}

void Level::start_moving(World& world, const Point& player, float seconds) {
  Piece &door = pieces[door_], &lift = pieces[lift_];
  const bool opens = math::length(player - door.pose.position) < 2.5F;
  door_angle_ = std::clamp(door_angle_ + (opens ? 2 : -2) * seconds, 0.0F, 1.57F);
  door.pose.rotation = math::rotation_about(up, -door_angle_);
  world.set_next_pose(door.body, door.pose);

  time_ += seconds;
  lift.pose.position.y = 3.5F + std::clamp(2 * std::sin(0.8F * time_), -1.5F, 1.5F);
  world.set_next_pose(lift.body, lift.pose);
}

void Level::finish_moving(World& world) const {
  for (const std::size_t moved : {door_, lift_}) world.move(pieces[moved].body, pieces[moved].pose);
}

const Piece* Level::piece_of(nestbox::BodyId body) const {
  const auto found = std::ranges::find(pieces, body, &Piece::body);
  return found == pieces.end() ? nullptr : &*found;
}

}  // namespace walk
