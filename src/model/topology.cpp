#include "model/topology.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace nestbox::detail {
namespace {

constexpr std::uint32_t no_vertex = ~0U;

std::uint64_t hash_of(const Vec3& v) {
  // Adding zero turns -0 into 0.
  const auto bits = [](float x) { return std::uint64_t{std::bit_cast<std::uint32_t>(x + 0.0F)}; };
  return mixed_bits(mixed_bits(bits(v.x) << 32 | bits(v.y)) + bits(v.z));
}

}  // namespace

Mesh welded(MeshView mesh) {
  const std::size_t most = std::min(mesh.vertices.size(), 3 * mesh.triangles.size());
  std::vector<std::uint32_t> table(std::bit_ceil(2 * most), no_vertex);
  std::vector<std::uint32_t> renumbered(mesh.vertices.size(), no_vertex);
  Mesh result{{}, {mesh.triangles.begin(), mesh.triangles.end()}};
  result.vertices.reserve(most);

  const auto find_or_add = [&](const Vec3& position) {
    for (std::size_t slot = hash_of(position);; ++slot) {
      std::uint32_t& entry = table[slot & (table.size() - 1)];
      if (entry == no_vertex) {
        entry = static_cast<std::uint32_t>(result.vertices.size());
        result.vertices.push_back(position);
      }
      if (result.vertices[entry] == position) return entry;
    }
  };
  for (Triangle& triangle : result.triangles) {
    for (std::uint32_t& corner : triangle) {
      if (renumbered[corner] == no_vertex) renumbered[corner] = find_or_add(mesh.vertices[corner]);
      corner = renumbered[corner];
    }
  }
  return result;
}

std::vector<bool> component_starts(const Mesh& mesh) {
  std::vector<std::uint32_t> parent(mesh.vertices.size());
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](std::uint32_t vertex) {
    while (parent[vertex] != vertex) vertex = parent[vertex] = parent[parent[vertex]];
    return vertex;
  };
  for (const Triangle& triangle : mesh.triangles) {
    const std::uint32_t a = root(triangle[0]), b = root(triangle[1]), c = root(triangle[2]);
    parent[a] = parent[b] = parent[c] = std::min({a, b, c});
  }

  std::vector<bool> starts(mesh.triangles.size()), seen(mesh.vertices.size());
  for (std::size_t part = 0; part < starts.size(); ++part) {
    const std::uint32_t component = root(mesh.triangles[part][0]);
    starts[part] = !seen[component];
    seen[component] = true;
  }
  return starts;
}

}  // namespace nestbox::detail
