#include "mesh_facts.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace nestbox::cli {

Extent extent_of(MeshView mesh) {
  Extent extent;
  for (const Triangle& triangle : mesh.triangles) {
    for (const std::uint32_t corner : triangle) extent.include(mesh.vertices[corner]);
  }
  return extent;
}

double area_of(MeshView mesh) {
  double area = 0;
  for (const auto& [a, b, c] : mesh.triangles) {
    const detail::Double3 corner = mesh.vertices[a];
    area += length(cross(mesh.vertices[b] - corner, mesh.vertices[c] - corner)) / 2;
  }
  return area;
}

bool is_closed(MeshView mesh) {
  std::vector<std::uint64_t> edges;
  edges.reserve(3 * mesh.triangles.size());
  const auto add_edge = [&edges](std::uint64_t from, std::uint64_t to) {
    edges.push_back(std::min(from, to) << 32 | std::max(from, to));
  };
  for (const auto& [a, b, c] : mesh.triangles) {
    if (a == b || b == c || c == a) continue;  // Welded down to a line, it closes nothing.
    add_edge(a, b);
    add_edge(b, c);
    add_edge(c, a);
  }
  std::sort(edges.begin(), edges.end());
  for (auto first = edges.begin(); first != edges.end();) {
    const auto next =
        std::find_if(first, edges.end(), [first](auto edge) { return edge != *first; });
    if (next - first == 1) return false;
    first = next;
  }
  return !edges.empty();
}

std::size_t count_parts(MeshView mesh) {
  // Union-find over the vertices, with path halving.
  std::vector<std::uint32_t> parents(mesh.vertices.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto root_of = [&parents](std::uint32_t vertex) {
    while (parents[vertex] != vertex) vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
  };
  for (const auto& [a, b, c] : mesh.triangles) {
    const std::uint32_t root = root_of(a);
    parents[root_of(b)] = root;
    parents[root_of(c)] = root;
  }
  std::vector<bool> is_part(parents.size());
  for (const Triangle& triangle : mesh.triangles) is_part[root_of(triangle[0])] = true;
  return std::count(is_part.begin(), is_part.end(), true);
}

}  // namespace nestbox::cli
