// Each step shrinks the hull as a soap film would, and then pushes each face back out to the
// points.
#include "bake/relaxation.hpp"

#include <algorithm>
#include <nestbox/mesh.hpp>

#include "bake/packed.hpp"

namespace nestbox::detail::baking {
namespace {

// The faces are found anew for each round, and each round's steps are shorter than the last's.
constexpr int relaxing_rounds = 24, steps_per_round = 5, sweeps_per_step = 2;
constexpr double first_rate = 0.08, rate_decay = 0.84;
constexpr double hidden_pull = 0.2;  // As a share of the pull on a vertex that shows.

std::optional<Quickhull> hull_of_vertices(std::span<const Double3> vertices) {
  return quickhull(vertices, Grid(bounding_box(vertices), finest_grid_bits), vertices.size() + 1);
}

std::vector<Triangle> triangles_of(const Polytope& hull) {
  std::vector<Triangle> triangles;
  for (const Polytope::Face& face : hull.faces()) {
    if (!face.alive) continue;
    Triangle& triangle = triangles.emplace_back();
    for (int k = 0; k < 3; ++k) triangle[k] = hull.vertices()[face.corners[k]].source;
  }
  return triangles;
}

Corners corners_at(const Triangle& triangle, std::span<const Double3> vertices) {
  return {vertices[triangle[0]], vertices[triangle[1]], vertices[triangle[2]]};
}

void shrink(std::vector<Double3>& vertices, std::span<const Triangle> triangles,
            std::span<const double> pulls, double rate) {
  std::vector<Double3> slopes(vertices.size());
  for (const Triangle& triangle : triangles) {
    const Corners corners = corners_at(triangle, vertices);
    const Double3 normal = unit_or(normal_of(corners), {});
    for (int k = 0; k < 3; ++k) {
      slopes[triangle[k]] += cross(normal, corners[(k + 2) % 3] - corners[(k + 1) % 3]) / 2;
    }
  }
  for (std::size_t k = 0; k < vertices.size(); ++k) vertices[k] -= slopes[k] * (rate * pulls[k]);
}

/// Moves the corners as little as will bring the face out to the farthest point.
void push_face_out(std::vector<Double3>& vertices, const Triangle& triangle,
                   const PointSet& points) {
  const Corners corners = corners_at(triangle, vertices);
  if (is_sliver(corners)) return;
  const Double3 area = normal_of(corners), normal = area / length(area);
  const Double3 farthest = farthest_along(points, normal);
  const double excess = dot(normal, farthest - corners[0]);
  if (excess <= 0) return;
  Double3 weights;
  for (int k = 0; k < 3; ++k) {
    weights[k] = dot(normal, normal_of({farthest, corners[(k + 1) % 3], corners[(k + 2) % 3]})) /
                 length(area);
  }
  const double push = excess / std::max(length_squared(weights), 1.0 / 3);
  for (int k = 0; k < 3; ++k) vertices[triangle[k]] += normal * (push * weights[k]);
}

}  // namespace

std::optional<OuterHull> scaled_around(std::span<const Double3> points,
                                       std::span<const Double3> vertices) {
  const Grid grid(bounding_box(vertices), finest_grid_bits);
  const std::optional<Quickhull> hull = hull_of_vertices(vertices);
  if (!hull) return std::nullopt;
  OuterHull outer{hull->polytope.points(), 0};
  for (Double3& vertex : outer.vertices) vertex = grid.from_grid(vertex);
  const Double3 middle = mean_of(outer.vertices);
  double scale = 1;
  for (const Facet& facet : hull->polytope.facets(grid)) {
    const double depth = -facet.side.excess(middle);
    if (depth <= 0) return std::nullopt;
    double excess = 0;
    for (const Double3& point : points) excess = at_least(facet.side.excess(point), excess);
    scale = std::max(scale, 1 + excess / depth);
    outer.area += facet.area;
  }
  for (Double3& vertex : outer.vertices) vertex = middle + (vertex - middle) * scale;
  outer.area *= scale * scale;
  return outer;
}

std::optional<OuterHull> relaxed_around(std::span<const Double3> points,
                                        std::vector<Double3> vertices, IsHidden is_hidden) {
  // Near the origin and at about unit size, floats are fine enough.
  const FitBox bound = bounding_box(points);
  const Double3 origin = bound.center();
  const double size = largest(bound.size());
  PointSet packed;
  for (const Double3& point : points) packed.add(to_vec3((point - origin) / size));
  std::vector<double> pulls;
  for (Double3& vertex : vertices) {
    pulls.push_back(is_hidden(vertex) ? hidden_pull : 1);
    vertex = (vertex - origin) / size;
  }

  double rate = first_rate;
  for (int round = 0; round < relaxing_rounds; ++round, rate *= rate_decay) {
    const std::optional<Quickhull> hull = hull_of_vertices(vertices);
    if (!hull) return std::nullopt;
    const std::vector<Triangle> triangles = triangles_of(hull->polytope);
    for (int step = 0; step < steps_per_round; ++step) {
      shrink(vertices, triangles, pulls, rate);
      for (int sweep = 0; sweep < sweeps_per_step; ++sweep) {
        for (const Triangle& triangle : triangles) push_face_out(vertices, triangle, packed);
      }
    }
  }
  for (Double3& vertex : vertices) vertex = origin + vertex * size;
  return scaled_around(points, vertices);
}

}  // namespace nestbox::detail::baking
