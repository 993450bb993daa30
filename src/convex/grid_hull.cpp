// The incremental algorithm: each point replaces the faces that it is above.
#include "convex/grid_hull.hpp"

#include <algorithm>
#include <utility>

namespace nestbox::detail {
namespace {

GridPoint minus(const GridPoint& a, const GridPoint& b) {
  return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

GridPoint normal_through(const GridPoint& a, const GridPoint& b, const GridPoint& c) {
  const GridPoint u = minus(b, a), v = minus(c, a);
  return {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]};
}

/// The sign of a dot product of 92 bits, which is summed in two halves.
int sign_of_dot(const GridPoint& normal, const GridPoint& offset) {
  constexpr int half = 31;
  constexpr std::int64_t low_bits = (std::int64_t{1} << half) - 1;
  std::int64_t high = 0, low = 0;
  for (int axis = 0; axis < 3; ++axis) {
    high += (normal[axis] >> half) * offset[axis];
    low += (normal[axis] & low_bits) * offset[axis];
  }
  high += low >> half;
  return high < 0 ? -1 : int{high > 0 || (low & low_bits) != 0};
}

/// Up to four points, each off the point, line or plane of those before it.
std::vector<std::uint32_t> independent_points(const std::vector<GridPoint>& points) {
  std::vector<std::uint32_t> chosen{0};
  const auto is_off = [&](const GridPoint& point) {
    if (chosen.size() == 1) return point != points[0];
    if (chosen.size() == 2)
      return normal_through(points[0], points[chosen[1]], point) != GridPoint{};
    return sign_of_dot(normal_through(points[0], points[chosen[1]], points[chosen[2]]),
                       minus(point, points[0])) != 0;
  };
  for (std::uint32_t i = 1; i < points.size() && chosen.size() < 4; ++i) {
    if (is_off(points[i])) chosen.push_back(i);
  }
  return chosen;
}

void thicken(std::vector<GridPoint>& points) {
  for (int axis = 0; axis < 3; ++axis) {
    const std::size_t count = points.size(), rank = independent_points(points).size();
    if (rank == 4) return;
    for (std::size_t i = 0; i < count; ++i) {
      points.push_back(points[i]);
      ++points.back()[axis];
    }
    if (independent_points(points).size() == rank) points.resize(count);
  }
}

}  // namespace

std::vector<GridFace> grid_hull(std::vector<GridPoint>& points) {
  thicken(points);
  std::vector<GridFace> faces;
  const auto add_face = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    faces.push_back({{a, b, c}, normal_through(points[a], points[b], points[c])});
  };
  std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
  const auto add_point = [&](std::uint32_t point) {
    edges.clear();
    std::erase_if(faces, [&](const GridFace& face) {
      const auto [a, b, c] = face.corners;
      if (sign_of_dot(face.normal, minus(points[point], points[a])) <= 0) return false;
      edges.insert(edges.end(), {{a, b}, {b, c}, {c, a}});
      return true;
    });
    // An edge of two lost faces is inside the hole. The others are its horizon.
    std::ranges::sort(edges);
    for (const auto& [from, to] : edges) {
      if (!std::ranges::binary_search(edges, std::pair(to, from))) add_face(from, to, point);
    }
  };

  const std::vector<std::uint32_t> start = independent_points(points);
  add_face(start[0], start[1], start[2]), add_face(start[2], start[1], start[0]);
  add_point(start[3]);
  for (std::uint32_t point = 0; point < points.size(); ++point) add_point(point);
  return faces;
}

}  // namespace nestbox::detail
