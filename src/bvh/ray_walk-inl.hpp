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

/// The order of times, by their bits as integers, which more of a processor's units can compare.
/// It is wrong between two negative times, but either of those is before the start.
SIMD_OP Float8 earlier(Float8 a, Float8 b) {
  const hn::RebindToSigned<Tag> ints;
  NESTBOX_EACH_REGISTER(a.in[i] = hn::BitCast(Tag(), hn::Min(hn::BitCast(ints, a.in[i]),
                                                             hn::BitCast(ints, b.in[i]))));
  return a;
}

SIMD_OP Float8 later(Float8 a, Float8 b) {
  const hn::RebindToSigned<Tag> ints;
  NESTBOX_EACH_REGISTER(a.in[i] = hn::BitCast(Tag(), hn::Max(hn::BitCast(ints, a.in[i]),
                                                             hn::BitCast(ints, b.in[i]))));
  return a;
}

/// Puts first + i in the last six bits of lane i, which then show where the least lane came from.
SIMD_OP Float8 with_number(Float8 a, int first) {
  const hn::RebindToSigned<Tag> ints;
  NESTBOX_EACH_REGISTER(
      a.in[i] =
          hn::BitCast(Tag(), (hn::BitCast(ints, a.in[i]) & hn::Set(ints, ~63)) |
                                 (hn::Iota(ints, i * lanes_per_register) + hn::Set(ints, first))));
  return a;
}

SIMD_OP int number_of_least(Float8 a) {
  const hn::RebindToSigned<Tag> ints;
  auto least = hn::BitCast(ints, a.in[0]);
  NESTBOX_EACH_REGISTER(least = hn::Min(least, hn::BitCast(ints, a.in[i])));
  return hn::GetLane(hn::MinOfLanes(ints, least)) & 63;
}

/// What padding and rounding can do to the side of an edge on which a ray passes.
SIMD_INLINE Float8 side_error(Float8 x0, Float8 y0, Float8 x2, Float8 y2, float pad) {
  const Float8 of_base = max(abs(x0), abs(y0));
  const Float8 size = max(max(of_base, max(abs(x2), abs(y2))), swap_pairs(of_base));
  return fused(size, pad, std::numeric_limits<float>::min());
}

/// The triangles of a leaf that a ray may touch, from their bases and apexes as seen along it
/// (Woop, Benthin and Wald 2013): it is on the same side of all three edges.
SIMD_INLINE LaneSet surround_origin(Float8 x0, Float8 y0, Float8 x2, Float8 y2, float pad) {
  const Float8 x1 = swap_pairs(x0), y1 = swap_pairs(y0);
  const Float8 a = fused_minus(x1, y2, y1 * x2), b = fused_minus(x2, y0, y2 * x0),
               c = fused_minus(x0, y1, y0 * x1);
  return lanes_of(min(-min(a, b, c), max(a, b, c)) <= side_error(x0, y0, x2, y2, pad));
}

/// Between these speeds, no time that culling works out overflows.
inline constexpr float least_plain_speed = 0x1p-20F, greatest_plain_speed = 0x1p20F;

SIMD_INLINE float plain_limit_for(float t) { return t * float{1 + culling_pad}; }

/// A line in float, padded by what that loses.
class CullingRay {
 public:
  SIMD_INLINE CullingRay(const Line& line, double reach) {
    is_plain_ = aim(line, reach, ray_pad * reach);
    if (!is_plain_) [[unlikely]]
      aim_from_nearer(line, reach);
  }

  /// The same, but quicker for a line from far away, in more code. It must be finite and not zero.
  struct OftenFar {};
  SIMD_INLINE CullingRay(const Line& line, double reach, OftenFar /*tag*/) {
    is_plain_ =
        largest(abs(line.origin)) <= ray_start_limit * reach && aim(line, reach, ray_pad * reach);
    if (!is_plain_) start_nearer(line, reach);
  }

  /// Whether the line starts near the model, at a moderate speed. If so, it is finite.
  [[nodiscard]] bool is_plain() const { return is_plain_; }

  /// The least limit that keeps everything up to `t`.
  [[nodiscard]] SIMD_INLINE float limit_for(float t) const {
    if (is_plain_) [[likely]]
      return plain_limit_for(t);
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
    const Float8 first = later(later(enter(0), enter(1)), later(enter(2), 0));
    const Float8 last = earlier(earlier(exit(0), exit(1)), earlier(exit(2), limit));
    return {first <= last, first};
  }

  [[nodiscard]] SIMD_INLINE LaneSet test(const TriangleLeaf& leaf) const {
    const auto seen = [&](const Vectors& points, std::size_t axis) {
      return fused(points[main_axis_], slope_[axis], points[axis] - Float8(shift_[axis]));
    };
    return surround_origin(seen(leaf.base, across_), seen(leaf.base, up_), seen(leaf.apex, across_),
                           seen(leaf.apex, up_), leaf_pad_);
  }

  /// The slab test, in each box's own frame.
  [[nodiscard]] SIMD_INLINE Passed test(const BoxLeaf& leaf, float limit) const {
    const Vec8 to_center = Vec8(leaf.center) - Vec8(origin_[0], origin_[1], origin_[2]);
    const Vec8 direction(direction_[0], direction_[1], direction_[2]);
    Float8 first = 0, last = limit;
    const auto clip = [&](int axis) SIMD_LAMBDA {
      const auto along = [&](const Vec8& v) SIMD_LAMBDA {
        const Vectors& unit = leaf.axes[axis];
        return fused(unit[0], v.x, fused(unit[1], v.y, unit[2] * v.z));
      };
      const Float8 speed = along(direction), inverse = inverse_of(speed), middle = along(to_center);
      const Float8 ahead = copy_sign(Float8(leaf.half_size[axis]) + leaf_pad_, speed);
      first = later(first, (middle - ahead) * inverse);
      last = earlier(last, (middle + ahead) * inverse);
    };
    clip(0), clip(1), clip(2);
    return {first <= last, first};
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
    return lanes_of(is_near & (abs(direction) <= greatest_plain_speed) &
                    (speed >= least_plain_speed)) == LaneSet::first(width);
  }

  HWY_NOINLINE SIMD_FLATTEN void aim_from_nearer(const Line& line, double reach) {
    if (line.direction == Double3{}) return;  // Such a ray is a point, and walks no tree.
    start_nearer(line, reach);
  }

  /// Starts near the model instead, at a speed that suits float.
  SIMD_INLINE void start_nearer(const Line& line, double reach) {
    const double nearest = -dot(line.origin, line.direction) / length_squared(line.direction);
    steps_per_t_ = largest(abs(line.direction));
    start_ = at_least(nearest * steps_per_t_ - 4 * reach, 0);
    // In whole registers: reading one stalls if its lanes were just written one by one.
    const DoubleTag tag;
    Line nearer;
    for (int i = 0; i < 4; i += doubles_per_register) {
      const auto step = hn::Load(tag, line.direction.lanes() + i) * hn::Set(tag, 1 / steps_per_t_);
      hn::Store(step, tag, nearer.direction.lanes() + i);
      hn::Store(hn::Load(tag, line.origin.lanes() + i) + step * hn::Set(tag, start_), tag,
                nearer.origin.lanes() + i);
    }
    aim(nearer, reach, ray_pad * reach + double_error * largest(abs(line.origin)));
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
  [[nodiscard]] SIMD_INLINE std::uint32_t index() const { return leaf_->parts[lane_].index(); }
  [[nodiscard]] SIMD_INLINE Corners triangle() const { return leaf_->triangle(lane_); }

 private:
  const Leaf* leaf_;
  int lane_;
};
using TriangleView = PartView<TriangleLeaf>;
using BoxView = PartView<BoxLeaf>;

/// Calls `visit(part)` for each part that the line may touch by `max_t`, which a visit may lower.
/// Stops, and returns true, when a visit does. `may_be_field` is as for walk_nodes.
template <bool may_be_field = true, class Leaf, class Visit>
SIMD_INLINE bool walk_along(const Bvh<Leaf>& tree, const CullingRay& ray, const float& max_t,
                            const Visit& visit) {
  float limit = ray.limit_for(max_t);
  const auto test = [&](const Node& node) { return ray.test(node, limit); };
  return walk_nodes<may_be_field>(tree, limit, test, [&](const Leaf& leaf, NodeRef /*ref*/) {
    if constexpr (std::is_same_v<Leaf, BoxLeaf>) {
      // A ray passes through many boxes of a leaf, and the nearest mostly rules out the rest.
      LaneQueue queue(ray.test(leaf, limit), used_tags(leaf.parts));
      for (; queue.has_any(limit); limit = ray.limit_for(max_t)) {
        if (visit(PartView(leaf, lane_of(queue.pop())))) return true;
      }
    } else {
      for (const int lane : ray.test(leaf) & used_lanes(leaf.parts)) {
        if (visit(PartView(leaf, lane))) return true;
        limit = ray.limit_for(max_t);
      }
    }
    return false;
  });
}

/// The same for a tree of boxes that is only a node and its leaves, as a baked model is. It tests
/// the leaves before it visits any box, which takes fewer branches than a walk in order.
template <class Visit>
SIMD_INLINE bool walk_along_boxes(const BoxBvh& tree, const CullingRay& ray, const float& max_t,
                                  const Visit& visit) {
  if (tree.nodes.size() != 2) return walk_along(tree, ray, max_t, visit);
  float limit = ray.limit_for(max_t);
  std::array<Floats, width> enters{};
  Float8 nearest = infinity;
  const LaneSet passed = lanes_of(ray.test(tree.nodes[0], limit).lanes) & tree.root.lanes();
  std::uint64_t left = 0;
  for (const int leaf : passed) {
    const auto [lanes, enter] = ray.test(tree.leaves[leaf], limit);
    left |= std::uint64_t{(lanes_of(lanes) & used_lanes(tree.leaves[leaf].parts)).bits}
            << leaf * width;
    enters[leaf] = stored(enter);
    nearest = earlier(nearest, with_number(select(lanes, enter, std::numeric_limits<float>::max()),
                                           leaf * width));
  }
  if (left == 0) return false;
  const auto visit_at = [&](int slot) SIMD_LAMBDA {
    return visit(PartView(tree.leaves[slot / width], slot % width));
  };
  const int first = number_of_least(nearest);
  if (visit_at(first)) return true;
  limit = ray.limit_for(max_t);
  std::uint64_t within = 0;
  for (int leaf = 0; leaf < tree.root.count(); ++leaf)
    within |= std::uint64_t{lanes_of(Float8(enters[leaf]) <= limit).bits} << leaf * width;
  for (left &= within & ~(std::uint64_t{1} << first); left != 0; left &= left - 1) {
    if (visit_at(std::countr_zero(left))) return true;
  }
  return false;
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
