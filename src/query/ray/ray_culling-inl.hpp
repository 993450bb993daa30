// Finds the parts of a model that a ray may touch, eight at a time, in float. It never drops one
// that the ray does touch; ray_triangle.hpp and ray_box.hpp then decide.
#if defined(NESTBOX_QUERY_RAY_RAY_CULLING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTBOX_QUERY_RAY_RAY_CULLING_INL
#undef NESTBOX_QUERY_RAY_RAY_CULLING_INL
#else
#define NESTBOX_QUERY_RAY_RAY_CULLING_INL
#endif

#include "model/model_data.hpp"
#include "query/ray/line.hpp"
#include "query/walk-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {

/// When a moving point, padded, enters and leaves a node's children along one axis.
class Slab {
 public:
  SIMD_INLINE void set(std::size_t axis, float origin, float speed, Float8 pad) {
    inverse_ = inverse_of(speed);
    enter_offset_ = (-origin - copy_sign(pad, speed)) * inverse_;
    exit_offset_ = (copy_sign(pad, speed) - origin) * inverse_;
    const std::size_t flip = std::signbit(speed) * sizeof(Vectors);
    enter_plane_ = axis * sizeof(Floats) + flip;
    exit_plane_ = axis * sizeof(Floats) + sizeof(Vectors) - flip;
  }

  [[nodiscard]] SIMD_INLINE Float8 enter(const Node& node) const {
    return fused(plane(node, enter_plane_), inverse_, enter_offset_);
  }
  [[nodiscard]] SIMD_INLINE Float8 exit(const Node& node) const {
    return fused(plane(node, exit_plane_), inverse_, exit_offset_);
  }

 private:
  static SIMD_INLINE const Floats& plane(const Node& node, std::size_t offset) {
    return *reinterpret_cast<const Floats*>(reinterpret_cast<const char*>(&node.sides) + offset);
  }

  Float8 inverse_, enter_offset_, exit_offset_;
  std::size_t enter_plane_, exit_plane_;  // In bytes, which the processor adds for free.
};

/// A line in float, padded by what that loses.
class CullingRay {
 public:
  SIMD_INLINE CullingRay(const Line& line, double reach) {
    Double3 origin = line.origin, direction = line.direction;
    double span = largest(abs(origin));
    if (const double speed = largest(abs(direction));
        span > 16 * reach || speed < 0x1p-20 || speed > 0x1p20) [[unlikely]] {
      // Starts near the model instead, at a speed that suits float.
      steps_per_t_ = speed;
      direction = direction / speed;
      start_ = std::max(0.0, -dot(origin, direction) / length_squared(direction) - 4 * reach);
      origin += direction * start_;
      span = std::min(largest(abs(origin)), 16 * reach) + span * (double_error / culling_pad);
    }
    origin_ = to_vec3(origin);
    direction_ = to_vec3(direction);
    pad_ = splat(culling_pad * (span + reach));
    x_.set(0, origin_.x, direction_.x, pad_);
    y_.set(1, origin_.y, direction_.y, pad_);
    z_.set(2, origin_.z, direction_.z, pad_);

    const int w = largest_axis(abs(direction)), u = (1 << w) & 3, v = (1 << u) & 3;
    const float from[] = {origin_.x, origin_.y, origin_.z};
    const float along[] = {direction_.x, direction_.y, direction_.z};
    const auto shear = [&](int axis) {
      const float slope = along[axis] / along[w];
      return Shear{axis, -slope, from[axis] - slope * from[w]};
    };
    main_axis_ = w, across_ = shear(u), up_ = shear(v);
  }

  /// The least limit that keeps everything up to `t`.
  [[nodiscard]] SIMD_INLINE float limit_for(double t) const {
    return static_cast<float>(std::abs(t) * (steps_per_t_ * (1 + culling_pad)) - start_);
  }

  /// The slab test.
  [[nodiscard]] SIMD_INLINE Passed test(const Node& node, float limit) const {
    const Float8 first = max(max(x_.enter(node), y_.enter(node)), max(z_.enter(node), 0));
    const Float8 last = min(min(x_.exit(node), y_.exit(node)), min(z_.exit(node), limit));
    return {first <= last, first};
  }

  /// Looks along the ray (Woop, Benthin and Wald 2013): it is on the same side of all three edges.
  [[nodiscard]] SIMD_INLINE LaneSet test(const TriangleLeaf& leaf, float /*limit*/) const {
    const auto seen = [&](int corner, const Shear& shear) {
      const Vectors& points = leaf.corners[corner];
      return fused(points[main_axis_], shear.slope, points[shear.axis] - Float8(shear.shift));
    };
    const Float8 x0 = seen(0, across_), x1 = seen(1, across_), x2 = seen(2, across_);
    const Float8 y0 = seen(0, up_), y1 = seen(1, up_), y2 = seen(2, up_);
    const Float8 a = x1 * y2 - y1 * x2, b = x2 * y0 - y2 * x0, c = x0 * y1 - y0 * x1;
    const Float8 size = max(max(abs(x0), abs(x1), abs(x2)), max(abs(y0), abs(y1), abs(y2)));
    const Float8 error = fused(size, pad_ + pad_, std::numeric_limits<float>::min());
    return lanes_of(max(min(a, b, c), -max(a, b, c)) >= -error);
  }

  /// The slab test, in each box's own frame.
  [[nodiscard]] SIMD_INLINE LaneSet test(const BoxLeaf& leaf, float limit) const {
    const Vec8 to_center = Vec8(leaf.center) - origin_;
    Float8 first = 0, last = limit;
    for (int axis = 0; axis < 3; ++axis) {
      const Float8 speed = dot(leaf.axes[axis], direction_);
      const Float8 inverse = inverse_of(speed);
      const Float8 middle = dot(leaf.axes[axis], to_center) * inverse;
      const Float8 half = (leaf.half_size[axis] + 2 * pad_) * abs(inverse);
      first = max(first, middle - half);
      last = min(last, middle + half);
    }
    return lanes_of(first <= last);
  }

 private:
  struct Shear {
    int axis;
    float slope, shift;
  };

  Slab x_, y_, z_;
  Float8 pad_;
  Shear across_, up_;
  int main_axis_;
  Vec3 origin_, direction_;
  double start_ = 0, steps_per_t_ = 1;
};

/// Calls `visit(leaf, lane)` for each part that the line may touch by `max_t`, which a visit may
/// lower. Stops, and returns true, when a visit does.
template <class Leaf, class Visit>
SIMD_INLINE bool walk_along(const ModelData& model, const std::vector<Leaf>& leaves,
                            const Line& line, const float& max_t, const Visit& visit) {
  const CullingRay ray(line, model.reach);
  float limit = ray.limit_for(max_t);
  const auto test = [&](const Node& node) { return ray.test(node, limit); };
  return walk(model.tree, limit, test, [&](Ref ref) {
    const Leaf& leaf = leaves[ref.index()];
    for (const int lane : ray.test(leaf, limit) & ref.lanes()) {
      if (visit(leaf, lane)) return true;
      limit = ray.limit_for(max_t);
    }
    return false;
  });
}

/// Calls `visit(leaf, lane)` for each part that the point may touch, until a visit returns true.
template <class Leaf, class Visit>
SIMD_INLINE bool walk_at(const ModelData& model, const std::vector<Leaf>& leaves,
                         const Double3& point, const Visit& visit) {
  return walk_along(model, leaves, {point, {1, 0, 0}}, 0, visit);
}

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
