#include "designs.hpp"

#include <cmath>
#include <nestbox/bake.hpp>
#include <nestbox/io.hpp>

#include "../value_of.hpp"

namespace shooter {
namespace {

/// The boxes come from `nestbox bake`, in CMakeLists.txt.
Design load_ship(const std::string& name) {
  const nestbox::Mesh mesh = value_of(nestbox::read_mesh(SHIPS_FOLDER "/" + name + ".obj"));
  return {mesh, value_of(nestbox::read_collider(COLLIDERS_FOLDER "/" + name + ".nbx")).model,
          value_of(nestbox::Model::from_mesh(mesh))};
}

/// A model that the game makes up can be baked on the spot.
Design make_rock() {
  nestbox::Mesh mesh = globe(2);
  for (Vec3& vertex : mesh.vertices) vertex = vertex * (1 + 0.35F * terrain(vertex));
  const auto boxes = value_of(nestbox::bake_boxes(mesh, {.max_boxes = 6}));
  return {mesh, value_of(nestbox::Model::from_boxes(boxes)),
          value_of(nestbox::Model::from_mesh(mesh))};
}

void split_in_four(nestbox::Mesh& mesh) {
  const auto midpoint = [&mesh](std::uint32_t a, std::uint32_t b) {
    const Vec3 sum = mesh.vertices[a] + mesh.vertices[b];
    mesh.vertices.push_back(sum * (1 / math::length(sum)));
    return static_cast<std::uint32_t>(mesh.vertices.size() - 1);
  };
  std::vector<nestbox::Triangle> smaller;
  for (const auto& [a, b, c] : mesh.triangles) {
    const std::uint32_t ab = midpoint(a, b), bc = midpoint(b, c), ca = midpoint(c, a);
    smaller.insert(smaller.end(), {{a, ab, ca}, {ab, b, bc}, {ca, bc, c}, {ab, bc, ca}});
  }
  mesh.triangles = std::move(smaller);
}

}  // namespace

Designs load_designs() {
  return {load_ship("dragonfly"), load_ship("halo"), load_ship("mule"), make_rock()};
}

nestbox::Mesh globe(int splits) {
  nestbox::Mesh mesh{
      {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}},
      {{0, 1, 2}, {1, 3, 2}, {3, 4, 2}, {4, 0, 2}, {1, 0, 5}, {3, 1, 5}, {4, 3, 5}, {0, 4, 5}}};
  for (int split = 0; split < splits; ++split) split_in_four(mesh);
  return mesh;
}

float terrain(const Vec3& v) {
  return (std::sin(3 * v.x + 2 * std::sin(4 * v.y)) +
          std::sin(5 * v.y + 2 * std::sin(3 * v.z + 1)) +
          std::sin(4 * v.z + 2 * std::sin(6 * v.x + 2))) /
         3;
}

}  // namespace shooter
