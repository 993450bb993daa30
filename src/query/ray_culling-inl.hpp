// Finds the parts of a model that a ray may touch, eight at a time, in float. It never drops one
// that the ray does touch; ray_triangle.hpp and ray_box.hpp then decide.
#if defined(NESTBOX_QUERY_RAY_CULLING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTBOX_QUERY_RAY_CULLING_INL
#undef NESTBOX_QUERY_RAY_CULLING_INL
#else
#define NESTBOX_QUERY_RAY_CULLING_INL
#endif

#include "model/model_data.hpp"
#include "query/line.hpp"
#include "query/walk-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {

/// A line with its origin near the model, and its direction's largest component at 1. Distances
/// along it are in these steps.
class CullingRay {
 public:
  HWY_INLINE CullingRay(const Line& line, double reach) {
    const Double3 sizes = abs(line.direction);
    main_axis_ = largest_axis(sizes);
    steps_per_t_ = largest(sizes);
    direction_ = line.direction * (1 / steps_per_t_);
    origin_ = line.origin;
    double span = largest(abs(origin_));
    if (span > 16 * reach) [[unlikely]] {
      start_ = std::max(0.0, -dot(origin_, direction_) / length_squared(direction_) - 4 * reach);
      origin_ += direction_ * start_;
      span = std::min(largest(abs(origin_)), 16 * reach) + span * (double_error / culling_pad);
    }
    pad_ = culling_pad * (span + reach);

    for (int axis = 0; axis < 3; ++axis) {
      const double inverse = std::min(std::max(steps_per_t_ / line.direction[axis], -1e18), 1e18);
      const double pad = std::copysign(pad_, inverse);
      slabs_[axis] = {splat(inverse), splat(-(origin_[axis] + pad) * inverse),
                      splat(-(origin_[axis] - pad) * inverse), inverse < 0};
    }
  }

  /// The least limit that keeps everything up to `t`.
  [[nodiscard]] HWY_INLINE float limit_for(double t) const {
    return static_cast<float>(t * steps_per_t_ * (1 + culling_pad) - start_);
  }

  /// The slab test.
  [[nodiscard]] HWY_INLINE Passed test(const Node& node, float limit) const {
    Float8 enter[3], exit[3];
    for (int axis = 0; axis < 3; ++axis) {
      const Slab& slab = slabs_[axis];
      enter[axis] = fused(node.sides[slab.backward][axis], slab.inverse, slab.enter_offset);
      exit[axis] = fused(node.sides[!slab.backward][axis], slab.inverse, slab.exit_offset);
    }
    const Float8 first = max(max(enter[0], enter[1]), max(enter[2], 0));
    const Float8 last = min(min(exit[0], exit[1]), min(exit[2], limit));
    return {lanes_of(first <= last), first};
  }

  /// Looks along the ray (Woop, Benthin and Wald 2013): it is on the same side of all three edges.
  [[nodiscard]] HWY_INLINE LaneSet test(const TriangleLeaf& leaf, float /*limit*/) const {
    const int w = main_axis_, u = w == 2 ? 0 : w + 1, v = w == 0 ? 2 : w - 1;
    const double slope_u = direction_[u] * direction_[w], slope_v = direction_[v] * direction_[w];
    const Float8 shift_u = splat(origin_[u] - slope_u * origin_[w]);
    const Float8 shift_v = splat(origin_[v] - slope_v * origin_[w]);
    Float8 x[3], y[3];
    for (int i = 0; i < 3; ++i) {
      const Vectors& corner = leaf.corners[i];
      x[i] = fused(corner[w], splat(-slope_u), corner[u] - shift_u);
      y[i] = fused(corner[w], splat(-slope_v), corner[v] - shift_v);
    }
    const Float8 a = x[1] * y[2] - y[1] * x[2], b = x[2] * y[0] - y[2] * x[0],
                 c = x[0] * y[1] - y[0] * x[1];
    const Float8 size =
        max(max(abs(x[0]), abs(x[1]), abs(x[2])), max(abs(y[0]), abs(y[1]), abs(y[2])));
    const Float8 error = fused(size, splat(2 * pad_), std::numeric_limits<float>::min());
    return lanes_of((min(a, b, c) >= -error) | (max(a, b, c) <= error));
  }

  /// The slab test, in each box's own frame.
  [[nodiscard]] HWY_INLINE LaneSet test(const BoxLeaf& leaf, float limit) const {
    const Vec8 to_center = Vec8(leaf.center) - origin_;
    Float8 first = 0, last = limit;
    for (int axis = 0; axis < 3; ++axis) {
      const Float8 speed = dot(leaf.axes[axis], direction_);
      const Float8 inverse = 1 / copy_sign(max(abs(speed), 1e-18F), speed);
      const Float8 middle = dot(leaf.axes[axis], to_center) * inverse;
      const Float8 half = (leaf.half_size[axis] + splat(2 * pad_)) * abs(inverse);
      first = max(first, middle - half);
      last = min(last, middle + half);
    }
    return lanes_of(first <= last);
  }

 private:
  struct Slab {
    Float8 inverse, enter_offset, exit_offset;
    bool backward;
  };
  Slab slabs_[3];
  Double3 origin_, direction_;
  double start_ = 0, steps_per_t_, pad_;
  int main_axis_;
};

/// Calls `visit(leaf, lane)` for each part that the line may touch by `max_t`, which a visit may
/// lower. Stops, and returns true, when a visit does.
template <class Leaf, class Visit>
HWY_INLINE bool walk_along(const ModelData& model, const std::vector<Leaf>& leaves,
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
HWY_INLINE bool walk_at(const ModelData& model, const std::vector<Leaf>& leaves,
                        const Double3& point, const Visit& visit) {
  return walk_along(model, leaves, {point, {1, 0, 0}}, 0, visit);
}

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
