#include "math/nearest.hpp"

#include <limits>

namespace nestbox::detail {

Double3 nearest_weights(const Double3& point, const Corners& triangle) {
  const Double3 normal = normal_of(triangle);
  const Double3 from_first = point - triangle[0];
  const double whole = dot(normal, normal);
  const double second = dot(normal, cross(from_first, triangle[2] - triangle[0]));
  const double third = dot(normal, cross(triangle[1] - triangle[0], from_first));
  const Double3 areas{whole - second - third, second, third};

  const bool has_face = !is_sliver(triangle);  // If not, its edges will do.
  if (has_face && smallest(areas) >= 0) return areas / whole;

  Double3 best;
  double least = std::numeric_limits<double>::infinity();
  for (int corner = 0; corner < 3; ++corner) {
    if (has_face && areas[corner] >= 0) continue;  // The point is not beyond the opposite edge.
    const int a = (corner + 1) % 3, b = (corner + 2) % 3;
    const double share = share_along_segment(point, triangle[a], triangle[b]);
    const double square = length_squared(triangle[a] + (triangle[b] - triangle[a]) * share - point);
    if (square < least) {
      least = square;
      best[corner] = 0, best[a] = 1 - share, best[b] = share;
    }
  }
  return best;
}

}  // namespace nestbox::detail
