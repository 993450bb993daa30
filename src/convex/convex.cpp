#include "convex/convex.hpp"

namespace nestbox::detail {

Double3 Convex::hull_support(const Double3& direction) const {
  const Double3 point = from_cube(hull->vertices[hull->farthest(normal_to_cube(direction))]);
  return span_count > 3 ? point + spans[3] * std::copysign(1.0, dot(spans[3], direction)) : point;
}

Matrix Convex::normals_from_cube() const {
  const Matrix cofactors{
      {cross(spans[1], spans[2]), cross(spans[2], spans[0]), cross(spans[0], spans[1])}};
  const double sign = std::copysign(1.0, dot(spans[0], cofactors[0]));
  return scaled(cofactors, {sign, sign, sign});
}

}  // namespace nestbox::detail
