// The midphase of a short sweep, for a capsule and a mesh, which is what a character's moves are.
// The capsule begins close to much that it will not touch, so the tests keep its ends round.
#include "query/midphase/kernels.hpp"

#define HWY_TARGET_INCLUDE "query/midphase/swept_capsule_mesh.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each SIMD target.

#include "bvh/walk-inl.hpp"
#include "convex/axis_tests-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {
namespace {

/// Bounds from below the time of a touch. Every coordinate is scaled to at most 1.
class SweptCapsule {
 public:
  SIMD_INLINE SweptCapsule(const Pair& pair, const Double3& path, double unit)
      : center_(to_vec3(pair.offset * unit)),
        scale_(to_vec3(pair.b.scale * unit)),
        half_stretch_(to_vec3(abs(pair.b.scale) * (unit / 2))),
        extent_(to_vec3(abs(pair.rotation[0]) * (pair.a.half_size.x * unit))),
        path_(to_vec3(path * unit)),
        own_path_(to_vec3(transposed_times(pair.rotation, path) * unit)),
        frame_{to_vec3(pair.rotation[0]), to_vec3(pair.rotation[1]), to_vec3(pair.rotation[2])},
        half_length_(static_cast<float>(pair.a.half_size.x * unit)),
        radius_(static_cast<float>(pair.a.radius * unit + culling_pad)),
        inverse_speed_(static_cast<float>(1 / (length(path) * unit + culling_pad))) {}

  /// By the distance to the box around the core: at the start, and all along the path.
  [[nodiscard]] SIMD_INLINE Passed test(const Aabb8& node, float limit) const {
    const Vec8 offset = times(node.high + node.low, scale_ * 0.5F) - center_;
    const Vec8 reach = times(node.high - node.low, half_stretch_) + extent_;
    const Vec8 half_way = path_ * (limit / 2);
    const Vec8 at_start = max(abs(offset) - reach, Vec3{});
    const Vec8 on_way = max(abs(offset - half_way) - abs(half_way) - reach, Vec3{});
    return {dot(on_way, on_way) <= radius_ * radius_,
            max(length(at_start) - radius_, 0) * inverse_speed_};
  }

  /// By SAT in the capsule's frame, where its core lies along x.
  [[nodiscard]] SIMD_INLINE Passed test(const TriangleLeafView& leaf, float limit) const {
    const auto seen = [&](const Vec8& point) SIMD_LAMBDA {
      const Vec8 offset = point - center_;
      return Vec8{dot(offset, frame_[0]), dot(offset, frame_[1]), dot(offset, frame_[2])};
    };
    const Triangle8 triangles = leaf.cores(scale_).mapped(seen, seen);
    SweepTest sat({radius_, limit}, own_path_);
    const auto test_axis = [&](const Vec8& axis) SIMD_LAMBDA {
      const auto [low, high] = triangles.project(axis);
      const Float8 half = abs(axis.x) * half_length_;
      sat.along(axis, low - half, high + half);
    };
    test_axis(triangles.normal(0));
    // Each round is a step of Newton's method. What touches at the start needs no second one.
    LaneSet lanes = lanes_of(sat.passed().lanes);
    for (int round = 0; round < 2 && lanes; ++round) {
      const Vec8 travel = sat.travel();
      const auto to_edge = [&](int i) SIMD_LAMBDA {
        return core_to_edge(triangles.corners[i] - travel, triangles.edge(i));
      };
      test_axis(shorter(shorter(to_edge(0), to_edge(1)), to_edge(2)));
      lanes = lanes_of(sat.passed().lanes & (sat.passed().distance > 0));
    }
    return sat.passed();
  }

 private:
  /// From the nearest points of the two lines, to the core, and back to the edge.
  [[nodiscard]] SIMD_INLINE Vec8 core_to_edge(const Vec8& start, const Vec8& edge) const {
    const auto on_core = [&](Float8 x)
                             SIMD_LAMBDA { return min(max(x, -half_length_), half_length_); };
    const auto on_edge = [](Float8 share) SIMD_LAMBDA { return min(max(share, 0), 1); };
    const Float8 share =
        -(start.y * edge.y + start.z * edge.z) / max(edge.y * edge.y + edge.z * edge.z, tiny);
    const Vec8 offset{start.x - on_core(start.x + edge.x * on_edge(share)), start.y, start.z};
    const Vec8 point = start + edge * on_edge(-share_of(offset, edge));
    return {point.x - on_core(point.x), point.y, point.z};
  }

  Vec3 center_, scale_, half_stretch_, extent_, path_, own_path_;
  std::array<Vec3, 3> frame_;
  float half_length_, radius_, inverse_speed_;
};

SIMD_FLATTEN bool search_swept_capsule(const Pair& pair, const Double3& path, const double& max_t,
                                       Visit visit) {
  const SweptCapsule capsule(pair, path, pair.unit(path, 0));
  const auto read_limit = [&] { return static_cast<float>(max_t * (1 + culling_pad)); };
  float limit = read_limit();
  const auto test = [&](const Aabb8& node) { return capsule.test(node, limit); };
  return walk(pair.b.model->triangles, limit, test, [&](const auto& leaf) {
    LaneQueue queue(capsule.test(leaf, limit), leaf.tags());
    for (; queue.has_any(limit); limit = read_limit()) {
      const LaneKey key = queue.pop();
      const float earliest = distance_of(key) * float{1 - culling_pad};
      if (visit({{0, leaf.slot(lane_of(key))}, false, earliest})) return true;
    }
    return false;
  });
}

}  // namespace
}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nestbox::detail {

HWY_EXPORT(search_swept_capsule);

bool search_along_capsule(const Pair& pair, const Double3& path, const double& max_t, Visit visit) {
  return HWY_DYNAMIC_DISPATCH(search_swept_capsule)(pair, path, max_t, visit);
}

}  // namespace nestbox::detail
#endif
