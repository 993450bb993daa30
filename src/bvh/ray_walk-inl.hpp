// Finds the parts of a model that a ray may touch, eight at a time, in float. It never drops one
// that the ray does touch; ray_triangle.hpp and ray_box.hpp then decide.
#if defined(NESTBOX_BVH_RAY_WALK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTBOX_BVH_RAY_WALK_INL
#undef NESTBOX_BVH_RAY_WALK_INL
#else
#define NESTBOX_BVH_RAY_WALK_INL
#endif

#include "bvh/walk-inl.hpp"
#include "math/line.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {

/// Rows of eight are named by their offset in bytes, which the processor adds for free.
SIMD_INLINE Float8 row_at(const Vectors& first, std::size_t offset) {
  return *reinterpret_cast<const Floats*>(reinterpret_cast<const char*>(&first) + offset);
}

/// The rows of a node by which a line enters and leaves its children.
struct SideRows {
  std::array<std::uint8_t, 4> enter, exit;
};

/// Indexed by the axes along which the line goes backward.
inline constexpr auto side_rows = [] {
  std::array<SideRows, 8> table{};
  for (std::size_t octant = 0; octant < 8; ++octant) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const std::size_t side = octant >> axis & 1;
      table[octant].enter[axis] = axis * sizeof(Floats) + side * sizeof(Vectors);
      table[octant].exit[axis] = axis * sizeof(Floats) + (1 - side) * sizeof(Vectors);
    }
  }
  return table;
}();

/// A line in float, padded by what that loses.
class CullingRay {
 public:
  SIMD_INLINE CullingRay(const Line& line, double reach) {
    is_plain_ = aim(line, reach, ray_pad * reach);
    if (!is_plain_) [[unlikely]]
      aim_from_nearer(line, reach);
  }

  /// Whether the line starts near the model, at a moderate speed. If so, it is finite.
  [[nodiscard]] bool is_plain() const { return is_plain_; }

  /// The least limit that keeps everything up to `t`.
  [[nodiscard]] SIMD_INLINE float limit_for(float t) const {
    if (is_plain_) [[likely]]
      return t * float{1 + culling_pad};
    return static_cast<float>(t * (steps_per_t_ * (1 + culling_pad)) - start_);
  }

  /// The slab test.
  [[nodiscard]] SIMD_INLINE Passed test(const Node& node, float limit) const {
    const auto enter = [&](int axis) {
      return fused(row_at(node.low(), rows_.enter[axis]), inverse_[axis], enter_offset_[axis]);
    };
    const auto exit = [&](int axis) {
      return fused(row_at(node.low(), rows_.exit[axis]), inverse_[axis], exit_offset_[axis]);
    };
    const Float8 first = max(max(enter(0), enter(1)), max(enter(2), 0));
    const Float8 last = min(min(exit(0), exit(1)), min(exit(2), limit));
    return {first <= last, first};
  }

  /// Looks along the ray (Woop, Benthin and Wald 2013): it is on the same side of all three edges.
  [[nodiscard]] SIMD_INLINE LaneSet test(const TriangleLeaf& leaf, float /*limit*/) const {
    const auto seen = [&](int corner, std::size_t axis) {
      const Vectors& points = leaf.corners[corner];
      return fused(points[main_axis_], slope_[axis], points[axis] - Float8(shift_[axis]));
    };
    const Float8 x0 = seen(0, across_), x1 = seen(1, across_), x2 = seen(2, across_);
    const Float8 y0 = seen(0, up_), y1 = seen(1, up_), y2 = seen(2, up_);
    const Float8 a = fused_minus(x1, y2, y1 * x2), b = fused_minus(x2, y0, y2 * x0),
                 c = fused_minus(x0, y1, y0 * x1);
    const Float8 size =
        max(max(max(x0, x1, x2), max(y0, y1, y2)), -min(min(x0, x1, x2), min(y0, y1, y2)));
    const Float8 error = fused(size, leaf_pad_, std::numeric_limits<float>::min());
    return lanes_of(min(-min(a, b, c), max(a, b, c)) <= error);
  }

  /// The slab test, in each box's own frame.
  [[nodiscard]] SIMD_INLINE LaneSet test(const BoxLeaf& leaf, float limit) const {
    const Vec8 to_center = Vec8(leaf.center) - Vec8(origin_[0], origin_[1], origin_[2]);
    const Vec8 direction(direction_[0], direction_[1], direction_[2]);
    Float8 first = 0, last = limit;
    for (int axis = 0; axis < 3; ++axis) {
      const Float8 inverse = inverse_of(dot(leaf.axes[axis], direction));
      const Float8 middle = dot(leaf.axes[axis], to_center) * inverse;
      const Float8 half = (Float8(leaf.half_size[axis]) + leaf_pad_) * abs(inverse);
      first = max(first, middle - half);
      last = min(last, middle + half);
    }
    return lanes_of(first <= last);
  }

 private:
  /// Works out the three axes side by side. Returns whether the line is plain.
  SIMD_INLINE bool aim(const Line& line, double reach, double pad) {
    const Float8 origin = side_by_side(line.origin), direction = side_by_side(line.direction);
    const Float8 inverse = inverse_of(direction), ahead = copy_sign(splat(pad), direction);
    origin_ = stored(origin), direction_ = stored(direction), inverse_ = stored(inverse);
    enter_offset_ = stored(-(origin + ahead) * inverse);
    exit_offset_ = stored((ahead - origin) * inverse);
    rows_ = side_rows[negative_lanes(direction).bits & 7];

    const Float8 speed = greatest_lane(abs(direction));
    main_axis_ = *LaneSet{lanes_of(abs(direction) >= speed).bits | 4};
    across_ = (1 << main_axis_) & 3, up_ = (1 << across_) & 3;
    const Float8 slope = direction * -inverse_[main_axis_];
    slope_ = stored(slope), shift_ = stored(fused(slope, origin_[main_axis_], origin));
    leaf_pad_ = 4 * static_cast<float>(pad);  // Four coordinates go into the test of an edge.

    const Mask8 is_near = abs(origin) <= splat(ray_start_limit * reach);
    return lanes_of(is_near & (abs(direction) <= 0x1p20F) & (speed >= 0x1p-20F)) ==
           LaneSet::first(width);
  }

  /// Starts near the model instead, at a speed that suits float.
  HWY_NOINLINE SIMD_FLATTEN void aim_from_nearer(const Line& line, double reach) {
    if (line.direction == Double3{}) return;  // Such a ray is a point, and walks no tree.
    const double nearest = -dot(line.origin, line.direction) / length_squared(line.direction);
    steps_per_t_ = largest(abs(line.direction));
    start_ = std::max(0.0, nearest * steps_per_t_ - 4 * reach);
    const Double3 direction = line.direction * (1 / steps_per_t_);
    aim({line.origin + direction * start_, direction}, reach,
        ray_pad * reach + double_error * largest(abs(line.origin)));
  }

  Floats origin_, direction_, inverse_, enter_offset_, exit_offset_, slope_, shift_;
  SideRows rows_;
  std::size_t main_axis_, across_, up_;
  float leaf_pad_;
  bool is_plain_;
  double start_ = 0, steps_per_t_ = 1;  // If it is not plain.
};

/// One part that a walk has found.
template <class Leaf>
class PartView {
 public:
  SIMD_INLINE PartView(const Leaf& leaf, int lane) : leaf_(&leaf), lane_(lane) {}

  /// The caller's index of it.
  [[nodiscard]] SIMD_INLINE std::uint32_t index() const { return leaf_->parts[lane_]; }
  [[nodiscard]] SIMD_INLINE Corners triangle() const { return leaf_->triangle(lane_); }

 private:
  const Leaf* leaf_;
  int lane_;
};
using TriangleView = PartView<TriangleLeaf>;
using BoxView = PartView<BoxLeaf>;

/// Calls `visit(part)` for each part that the line may touch by `max_t`, which a visit may lower.
/// Stops, and returns true, when a visit does.
template <class Leaf, class Visit>
SIMD_INLINE bool walk_along(const Bvh<Leaf>& tree, const CullingRay& ray, const float& max_t,
                            const Visit& visit) {
  float limit = ray.limit_for(max_t);
  const auto test = [&](const Node& node) { return ray.test(node, limit); };
  return walk_nodes(tree, limit, test, [&](NodeRef ref) {
    const Leaf& leaf = tree.leaves[ref.index()];
    for (const int lane : ray.test(leaf, limit) & ref.lanes()) {
      if (visit(PartView(leaf, lane))) return true;
      limit = ray.limit_for(max_t);
    }
    return false;
  });
}

/// Calls `visit(part)` for each part that the point may touch, until a visit returns true. `reach`
/// is the model's largest coordinate.
template <class Leaf, class Visit>
SIMD_INLINE bool walk_at(const Bvh<Leaf>& tree, double reach, const Double3& point,
                         const Visit& visit) {
  return walk_along(tree, {{point, {1, 0, 0}}, reach}, 0, visit);
}

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
