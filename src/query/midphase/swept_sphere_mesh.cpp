// The midphase of a sweep, for a sphere and a mesh, which is what most bullets are. Seen from the
// sphere, looking along its path, it is a circle, and nearly everything has a closed form.
#include "math/rotation.hpp"
#include "query/midphase/kernels.hpp"

#define HWY_TARGET_INCLUDE "query/midphase/swept_sphere_mesh.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each SIMD target.

#include "bvh/walk-inl.hpp"
#include "convex/cores-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {
namespace {

SIMD_INLINE Float8 flat_dot(const Vec8& a, const Vec8& b) { return a.x * b.x + a.y * b.y; }

/// Aabb from below how far a sphere gets. Every coordinate is scaled to at most 1.
class SweptSphere {
 public:
  SIMD_INLINE SweptSphere(const Double3& center, double radius, const Double3& heading,
                          const Double3& scale)
      : center_(to_vec3(center)), scale_(to_vec3(scale)), radius_(static_cast<float>(radius)) {
    const Matrix axes = frame_around(heading);
    frame_ = {to_vec3(axes[0]), to_vec3(axes[1]), to_vec3(heading)};
    const auto [x, y, z] = heading;

    const Float8 speed = side_by_side(heading), inverse = inverse_of(speed);
    const Float8 square = inverse * inverse, next = side_by_side(Double3{y, z, x});
    inverse_ = stored(inverse);
    lead_ = stored(abs(inverse) * radius_);
    weight_ = stored(speed * speed);
    drift_ = stored(1 / sqrt(square + inverse_of(next) * inverse_of(next)));
  }

  /// A slab test, which takes the sphere for a cube. But the farther to the side that a box lies,
  /// the less of the sphere's front can reach it.
  [[nodiscard]] SIMD_INLINE Passed test(const Aabb8& node, float limit) const {
    const auto travel_to = [&](const Vec8& sides) {
      return times(times(sides, scale_) - center_, Vec3{inverse_[0], inverse_[1], inverse_[2]});
    };
    const Vec8 low = travel_to(node.low), high = travel_to(node.high);
    const Vec8 in = min(low, high), out = max(low, high), lead = Vec3{lead_[0], lead_[1], lead_[2]};
    const Float8 aside = max(max(in.x - out.y, in.y - out.x) * drift_[0],
                             max(in.y - out.z, in.z - out.y) * drift_[1],
                             max(max(in.z - out.x, in.x - out.z) * drift_[2], 0));
    const Float8 room = radius_ * radius_ - aside * aside;
    const Float8 front = dot(in, Vec3{weight_[0], weight_[1], weight_[2]});
    const Float8 first = max(max(largest(in - lead), 0), front - sqrt(max(room, 0)));
    const Vec8 leave = out + lead;
    return {(first <= min(min(leave.x, leave.y), min(leave.z, limit))) & (room >= 0), first};
  }

  [[nodiscard]] SIMD_INLINE Passed test(const TriangleLeafView& leaf, float limit) const {
    const Triangle8 scaled = leaf.cores(scale_);
    const auto seen = [&](int corner) {
      const Vec8 offset = scaled.corners[corner] - center_;
      return Vec8{dot(offset, frame_[0]), dot(offset, frame_[1]), dot(offset, frame_[2])};
    };
    const Triangle8 triangles{{seen(0), seen(1), seen(2)}};
    const Edge a(triangles, 0), b(triangles, 1), c(triangles, 2);
    const Float8 square = radius_ * radius_;
    const Mask8 is_in_the_way =
        (min(a.least_square(), b.least_square(), c.least_square()) <= square) |
        (max(min(a.side, b.side, c.side), -max(a.side, b.side, c.side)) >= 0);
    const Mask8 is_ahead = is_in_the_way & (triangles.high().z >= -radius_);
    const Float8 earliest = max(triangles.low().z - radius_, 0);
    if (!lanes_of(is_ahead & (earliest <= limit))) return {Float8(1) < 0, earliest};

    // Any axis is safe to try. One of these two is the normal of the first touch.
    const auto travel_along = [&](const Vec8& axis) {
      const Float8 gap = triangles.project(axis).low - (length(axis) * radius_ + shortest_axis);
      return gap / max(axis.z, shortest_axis);
    };
    const Vec8 normal = cross(a.span, b.span);
    const Touch touch = earlier(earlier(a.touch(square), b.touch(square)), c.touch(square));
    const Float8 first =
        max(earliest, travel_along(normal * copy_sign(1, normal.z)), travel_along(touch.axis));
    return {is_ahead & (first <= limit), first};
  }

 private:
  struct Touch {
    Float8 travel;
    Vec8 axis;  // From the sphere's center.
  };

  static SIMD_INLINE Touch earlier(const Touch& a, const Touch& b) {
    const Mask8 is_a = a.travel < b.travel;
    return {min(a.travel, b.travel), select(is_a, a.axis, b.axis)};
  }

  struct Edge {
    Vec8 start, span;
    Float8 side = start.x * span.y - start.y * span.x;  // On which the path passes.
    Float8 inverse_square = 1 / max(flat_dot(span, span), tiny);
    Float8 nearest = -flat_dot(start, span) * inverse_square;

    SIMD_INLINE Edge(const Triangle8& triangles, int index)
        : start(triangles.corners[index]), span(triangles.edge(index)) {}

    [[nodiscard]] SIMD_INLINE Vec8 at(Float8 share) const {
      return start + span * min(max(share, 0), 1);
    }
    /// Of the distance from the path.
    [[nodiscard]] SIMD_INLINE Float8 least_square() const {
      return flat_dot(at(nearest), at(nearest));
    }
    /// The sphere meets a slanted edge before the point that is nearest its path.
    [[nodiscard]] SIMD_INLINE Touch touch(Float8 radius_square) const {
      const Float8 room = max(radius_square - side * side * inverse_square, 0);
      const Float8 back =
          sqrt(room * inverse_square * (1 / max(dot(span, span), shortest_edge_square)));
      const Vec8 point = at(nearest - span.z * back);
      const Float8 left = radius_square - flat_dot(point, point), ahead = sqrt(max(left, 0));
      return {select(left >= 0, point.z - ahead, 4), {point.x, point.y, ahead}};
    }
  };

  Vec3 center_, scale_;
  float radius_;
  std::array<Vec3, 3> frame_;
  // For each axis: the travel for a step along it, the same for the radius, its share of a length
  // along the path, and how far aside a box lies for a gap between its slab and the next.
  Floats inverse_, lead_, weight_, drift_;
};

SIMD_FLATTEN bool search_swept_sphere(const Pair& pair, const Double3& path, double margin,
                                      const double& max_t, Visit visit) {
  const double unit = pair.unit(path, margin);
  const double distance = length(path);
  const SweptSphere sphere(pair.offset * unit, (pair.a.radius + margin) * unit + culling_pad,
                           distance > 0 ? path * (1 / distance) : Double3{0, 0, 1},
                           pair.b.scale * unit);
  const auto read_limit = [&] {
    return static_cast<float>(std::clamp(max_t, 0.0, 16.0) * (distance * unit * (1 + culling_pad)));
  };

  const ModelData& model = *pair.b.model;
  float limit = read_limit();
  const auto test = [&](const Aabb8& node) { return sphere.test(node, limit); };
  return walk(model.triangles, limit, test, [&](const auto& leaf) {
    LaneQueue queue(sphere.test(leaf, limit), leaf.tags());
    for (; queue.has_any(limit); limit = read_limit()) {
      if (visit({{0, leaf.slot(lane_of(queue.pop()))}})) return true;
    }
    return false;
  });
}

}  // namespace
}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nestbox::detail {

HWY_EXPORT(search_swept_sphere);

bool search_along_sphere(const Pair& pair, const Double3& path, double margin, const double& max_t,
                         Visit visit) {
  return HWY_DYNAMIC_DISPATCH(search_swept_sphere)(pair, path, margin, max_t, visit);
}

}  // namespace nestbox::detail
#endif
