#include "convex/ray_triangle.hpp"

namespace nestbox::detail {

// Such a ray starts on the triangle, or first meets it at a corner or across an edge.
std::optional<TriangleHit> hit_edge_on(const Line& line, Corners triangle, double tolerance) {
  std::optional<TriangleHit> first;
  const auto consider = [&](double t) {
    if (!(t >= 0) || (first && first->t <= t)) return;
    const Double3 weights = nearest_weights(line.at(t), triangle);
    if (length(weighted(triangle, weights) - line.at(t)) <= tolerance) {
      first = {t, weights.y, weights.z, {}};
    }
  };

  consider(0);
  for (int i = 0; i < 3; ++i) {
    const Double3 to_corner = triangle[i] - line.origin, edge = triangle[(i + 1) % 3] - triangle[i];
    consider(dot(to_corner, line.direction) / length_squared(line.direction));
    const Double3 across = cross(line.direction, edge);
    if (across != Double3{}) consider(dot(cross(to_corner, edge), across) / dot(across, across));
  }
  return first;
}

}  // namespace nestbox::detail
