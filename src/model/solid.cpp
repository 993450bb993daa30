#include "model/solid.hpp"

#include <algorithm>

#include "convex/gjk.hpp"
#include "math/rotation.hpp"

namespace nestbox::detail {
namespace {

/// Axes whose box has less than this share of the volume that it would have if they were square
/// make a solid thin. Its margin could otherwise grow by more than the inverse.
constexpr double least_cube_volume = 1.0 / 16;

/// The largest singular value: the root of the largest eigenvalue of the columns' dot products.
double largest_scale_of(const Matrix& m) {
  const Double3 diagonal{dot(m[0], m[0]), dot(m[1], m[1]), dot(m[2], m[2])};
  const Double3 across{dot(m[1], m[2]), dot(m[2], m[0]), dot(m[0], m[1])};
  const double most = largest(diagonal);
  if (largest(abs(across)) <= touch_tolerance * most) return std::sqrt(most);

  // Newton's method on the characteristic polynomial, down from Gershgorin's bound.
  double value = largest(diagonal - abs(across)) + l1_norm(across);
  const Double3 squares = times(across, across);
  for (int step = 0; step < 64; ++step) {
    const Double3 d = Double3{value, value, value} - diagonal;
    const double height = d.x * d.y * d.z - dot(d, squares) - 2 * across.x * across.y * across.z;
    const double slope = d.x * d.y + d.y * d.z + d.z * d.x - l1_norm(squares);
    if (!(slope > 0 && height > slope * value * (touch_tolerance / 64))) break;
    value -= height / slope;
  }
  return std::sqrt(value);
}

/// Inverts edges that may lie in a plane or on a line, by the Gram-Schmidt process from the longest
/// down. Each is first made to rise at least `least` off the longer ones.
SkewedCube thickened_cube(const Matrix& edges, const Double3& margin, double least) {
  std::array order{0, 1, 2};
  const auto sort_two = [&](int i, const auto& size) {
    if (size(edges[order[i + 1]]) > size(edges[order[i]])) std::swap(order[i], order[i + 1]);
  };
  sort_two(1, length_squared), sort_two(0, length_squared);
  sort_two(1, [&](const Double3& edge) { return length_squared(cross(edge, edges[order[0]])); });
  const Double3 &a = edges[order[0]], &b = edges[order[1]], &c = edges[order[2]];
  const Double3 x = unit_or(a, {1, 0, 0}), beside = cross(x, b);
  const Matrix frame = frame_along(x, length(beside) > least ? beside : Double3{});
  const auto rise = [&](int axis, const Double3& edge) {
    const double height = dot(frame[axis], edge);
    return std::copysign(std::max(std::abs(height), least), height);
  };
  const Double3 third = frame[2] / rise(2, c);
  const Double3 second = (frame[1] - third * dot(frame[1], c)) / rise(1, b);
  const Double3 first =
      (frame[0] - second * dot(frame[0], b) - third * dot(frame[0], c)) / rise(0, a);

  SkewedCube cube{.is_thin = true};
  cube.duals[order[0]] = first, cube.duals[order[1]] = second, cube.duals[order[2]] = third;
  for (int i = 0; i < 3; ++i) {
    cube.margin[i] =
        std::min(dot(abs(cube.duals[i]), margin), length(margin) / (length(edges[i]) + least));
  }
  return cube;
}

}  // namespace

Solid Solid::posed(const Matrix4& m) const {
  const Matrix linear{{{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}}}};
  const Double3 center = linear * frame.center + Double3(m[12], m[13], m[14]);
  if (!is_round()) return {kind, {center, frame.half_size, linear * frame.axes}, polytope, 0, true};

  const double scale = largest_scale_of(linear);
  if (kind == Kind::sphere) return {kind, {center, {}, {}}, nullptr, radius * scale};
  const Double3 half = linear * frame.axes[0] * frame.half_size.x;
  const double half_length = length(half), girth = frame.half_size.y * scale;
  Matrix axes;  // Of a capsule, only the first matters.
  if (kind == Kind::cylinder) {
    axes = frame_along(half, {});
  } else if (half_length > 0) {
    axes[0] = half * (1 / half_length);
  }
  return {kind, {center, {half_length, girth, girth}, axes}, polytope, radius * scale};
}

SkewedCube cube_of(const OrientedBox& skewed, const Double3& extent, double error) {
  const auto& [x, y, z] = skewed.axes.columns;
  const Matrix cofactors{{cross(y, z), cross(z, x), cross(x, y)}};
  const double volume = dot(x, cofactors[0]), least = double_error * largest(extent) + tiny;
  const Double3 margin = extent * touch_tolerance + no_stretch * (least + error);
  if (!(volume * volume >
        least_cube_volume * least_cube_volume * dot(x, x) * dot(y, y) * dot(z, z))) [[unlikely]]
    return thickened_cube(skewed.half_edges(), margin,
                          touch_tolerance / 16 * largest(extent) + tiny);

  SkewedCube cube{.is_thin = false};
  for (int i = 0; i < 3; ++i) {
    // A flat side is given a thickness that is lost in the margin, so that it can be divided by.
    const double height =
        std::max(std::abs(volume) * skewed.half_size[i], least * l1_norm(cofactors[i]));
    cube.duals[i] = cofactors[i] * std::copysign(1 / height, volume);
    cube.margin[i] = dot(abs(cube.duals[i]), margin);
  }
  return cube;
}

bool is_within(const Solid& solid, const Double3& point, double distance) {
  return are_within({.corners = {point}}, solid.convex(no_stretch), distance);
}

// Newton's method on the distance: each step goes up to a plane that has the solid behind it.
std::optional<ThinEntry> first_within(const Solid& solid, const Line& line, double distance) {
  constexpr int most_steps = 64;  // Each passes a face, an edge or a corner.
  const Convex convex = solid.convex(no_stretch);
  ThinEntry entry{0, {}};
  for (int step = 0; step < most_steps; ++step) {
    const Double3 point = line.at(entry.t), between = gjk({.corners = {point}}, convex).between;
    const double gap = length(between);
    if (gap <= distance) break;
    entry.normal = between / gap;
    const double closing = -dot(entry.normal, line.direction);
    if (!(closing > double_error * length(line.direction))) return std::nullopt;
    entry.t += gap / closing;
  }
  return entry;
}

Solid Solid::stretched(const Double3& stretch) const {
  const Double3 along = times(frame.axes[0], stretch);
  Solid result = *this;
  result.frame.center = times(frame.center, stretch);
  result.frame.half_size.x *= length(along);
  result.frame.axes = frame_along(along, frame.axes[2]);  // A prism must not twist.
  return result;
}

Convex Solid::convex(const Double3& scale) const {
  const double size = largest(abs(scale));
  if (is_round() && smallest(abs(scale)) != size) [[unlikely]]
    return stretched(stretch_of(scale)).convex(copy_sign({size, size, size}, scale));
  const Matrix edges = frame.half_edges();
  return {.corners = {times(frame.center, scale)},
          .spans = {times(edges[0], scale), times(edges[1], scale), times(edges[2], scale)},
          .span_count = polytope != nullptr ? 3 : int{kind == Kind::capsule},
          .radius = radius * size,
          .hull = kind == Kind::box ? nullptr : polytope};
}

}  // namespace nestbox::detail
