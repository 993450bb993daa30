#include "mesh_facts.hpp"

#include <algorithm>
#include <nestbox/queries.hpp>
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

bool is_reoriented(const Model& model, MeshView mesh) {
  if (!model.has_inside()) return false;
  // Well beyond what counts as touching, as a share of the largest coordinate.
  constexpr double step_share = 1e-5;
  const Extent extent = extent_of(mesh);
  const double step_length = step_share * largest(max(-extent.low, extent.high));
  const Shape solid = model.at({});
  const auto normal_of = [&](const Triangle& triangle) {
    const detail::Double3 corner = mesh.vertices[triangle[0]];
    return cross(mesh.vertices[triangle[1]] - corner, mesh.vertices[triangle[2]] - corner);
  };
  std::vector<Hit> hits;
  return std::ranges::any_of(mesh.triangles, [&](const Triangle& triangle) {
    const detail::Double3 step = unit_or(normal_of(triangle), {}) * step_length;
    detail::Double3 center;
    for (const std::uint32_t corner : triangle)
      center += detail::Double3(mesh.vertices[corner]) / 3;
    if (!contains(solid, to_point(center + step)) || contains(solid, to_point(center - step))) {
      return false;
    }
    // Another face that looks the other way may lie in between, and account for it.
    const Ray through{to_point(center - step), to_vec3(step), 2};
    hits.resize(raycast_all(through, solid, {}));
    raycast_all(through, solid, hits);
    return !hits.empty() && std::ranges::all_of(hits, [&](const Hit& hit) {
      return dot(normal_of(mesh.triangles[hit.part]), step) > 0;
    });
  });
}

}  // namespace nestbox::cli
