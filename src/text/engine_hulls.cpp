// Hulls as engines need them. A flat one becomes a prism over its outline, which Andrew's monotone
// chain finds.
#include <algorithm>

#include "math/oriented_box.hpp"
#include "math/tessellation.hpp"
#include "text/engine_parts.hpp"

namespace nestbox::detail {
namespace {

/// A box that is long toward the farthest vertex, and wide toward the farthest from that line. Its
/// third side is within a small factor of the hull's least width.
OrientedBox rough_box_around(std::span<const Vec3> vertices) {
  const auto farthest = [vertices](const auto& distance) -> Double3 {
    return *std::ranges::max_element(vertices, {}, distance);
  };
  const Double3 start = vertices[0];
  const Double3 along = unit_or(
      farthest([&](const Double3& v) { return length_squared(v - start); }) - start, {1, 0, 0});
  const Double3 side =
      farthest([&](const Double3& v) { return length_squared(cross(along, v - start)); }) - start;
  const Matrix axes = frame_along(along, cross(along, side));
  Double3 low, high;
  for (int axis = 0; axis < 3; ++axis) {
    low[axis] = dot(axes[axis], farthest([&](const Double3& v) { return -dot(axes[axis], v); }));
    high[axis] = dot(axes[axis], farthest([&](const Double3& v) { return dot(axes[axis], v); }));
  }
  return {axes * ((low + high) / 2), (high - low) / 2, axes};
}

/// The convex hull of the points' x and y, counterclockwise.
std::vector<Double3> planar_outline(std::vector<Double3> points) {
  std::ranges::sort(points, {}, [](const Double3& p) { return std::pair(p.x, p.y); });
  std::vector<Double3> outline;
  for (int half = 0; half < 2; ++half) {
    const std::size_t start = outline.size();
    for (const Double3& point : points) {
      while (outline.size() >= start + 2 &&
             cross(outline.back() - outline[outline.size() - 2], point - outline.back()).z <= 0)
        outline.pop_back();
      outline.push_back(point);
    }
    outline.pop_back();  // The other half starts there.
    std::ranges::reverse(points);
  }
  return outline;
}

/// Holds the vertices, and reaches `half_height` each way along the third axis of their box.
Mesh prism_around(std::span<const Vec3> vertices, const OrientedBox& box, double half_height) {
  std::vector<Double3> points;
  for (const Vec3& vertex : vertices)
    points.push_back(transposed_times(box.axes, vertex - box.center));
  Mesh prism;
  for (const Double3& corner : planar_outline(std::move(points))) {
    for (const double z : {-half_height, half_height})
      prism.vertices.push_back(to_vec3(box.center + box.axes * Double3{corner.x, corner.y, z}));
  }
  const auto count = static_cast<std::uint32_t>(prism.vertices.size());
  for (std::uint32_t here = 0; here < count; here += 2) {
    const std::uint32_t next = (here + 2) % count;
    prism.triangles.insert(prism.triangles.end(),
                           {{here, next, next + 1}, {here, next + 1, here + 1}});
    if (here != 0 && next != 0)
      prism.triangles.insert(prism.triangles.end(), {{0, next, here}, {1, here + 1, next + 1}});
  }
  return prism;
}

}  // namespace

double half_length_of(const Hull& hull) {
  return largest(rough_box_around(tessellated(hull).vertices).half_size);
}

std::variant<Box, Mesh> hull_for_engines(const Hull& hull, double least_half_size) {
  Mesh mesh = tessellated(hull);
  const OrientedBox box = rough_box_around(mesh.vertices);
  if (std::min(box.half_size.x, box.half_size.y) < least_half_size) {
    // The margin makes up for the rounding of the quaternion.
    const Double3 half = box.half_size + box.margin();
    return Box{to_point(box.center), to_vec3(half), to_quat(box.axes)};
  }
  if (box.half_size.z >= least_half_size) return mesh;
  // Far from the origin, the prism must outgrow the rounding of its vertices.
  const double rounding = touch_tolerance * largest(abs(box.center));
  return prism_around(mesh.vertices, box, least_half_size + rounding);
}

}  // namespace nestbox::detail
