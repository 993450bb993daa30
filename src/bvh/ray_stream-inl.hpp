// Ray stream traversal: finds the triangles that each of many rays may touch.
//
// One ray spends most of its time on mispredicted branches. Here the tests that are due wait in
// lists, and a loop takes them a block at a time, with no branch that depends on their outcome.
#if defined(NESTBOX_BVH_RAY_STREAM_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTBOX_BVH_RAY_STREAM_INL
#undef NESTBOX_BVH_RAY_STREAM_INL
#else
#define NESTBOX_BVH_RAY_STREAM_INL
#endif

#include "bvh/beam-inl.hpp"
#include "bvh/test_list-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {

inline constexpr int stream_size = 64;

/// A number for each ray of a stream.
template <class T>
struct alignas(32) PerRay : std::array<T, stream_size> {
  [[nodiscard]] SIMD_INLINE Float8 eight(int first) const {
    return *reinterpret_cast<const Floats*>(&(*this)[first]);
  }
  SIMD_INLINE void set_eight(int first, Float8 values) {
    NESTBOX_EACH_REGISTER(hn::Store(values.in[i], Tag(), &(*this)[first + i * lanes_per_register]));
  }
};

/// What CullingRay is to one ray, with the same padding.
class RayStream {
 public:
  PerRay<float> limit;

  SIMD_INLINE explicit RayStream(double reach)
      : pad_(static_cast<float>(ray_pad * reach)),
        start_limit_(static_cast<float>(ray_start_limit * reach)) {}

  /// Those of eight rays that are plain, as CullingRay has it. Only they may be walked.
  [[nodiscard]] SIMD_INLINE LaneSet plain(const Vec8& origin, const Vec8& direction) const {
    const auto within = [](const Vec8& sizes, float most) SIMD_LAMBDA {
      return (sizes.x <= most) & (sizes.y <= most) & (sizes.z <= most);
    };
    return lanes_of(within(abs(origin), start_limit_) &
                    within(abs(direction), greatest_plain_speed) &
                    (largest(abs(direction)) >= least_plain_speed));
  }

  /// Sets eight rays.
  SIMD_INLINE void aim(int first, const Vec8& origin, const Vec8& direction) {
    aim(first, origin, direction, Vec3{pad_, pad_, pad_});
  }

  /// Sets the first eight to beams.
  SIMD_INLINE void aim(const Beams& beams) {
    const Float8 pad = Float8(beams.radius) + pad_;
    aim(0, beams.origin, beams.direction, abs(beams.span) + Vec8{pad, pad, pad});
    const Vec8 span = from_main_axis(beams.span, beams.direction);
    span_[0] = stored(fused(slope_[0].eight(0), span.x, span.y));
    span_[1] = stored(fused(slope_[1].eight(0), span.x, span.z));
    radius_ = stored(Float8(beams.radius) * 2);  // No slope is above 1.
    limit.set_eight(0, Float8(beams.limit) * float{1 + culling_pad});
  }

  /// Calls `decide(rays, slots, count)` with blocks of candidates, which may lower the limits.
  /// Returns false if it gave up, because the rays pass too many parts for a walk in no order.
  template <bool of_beams, class Decide>
  SIMD_INLINE bool walk(const TriangleBvh& tree, std::uint64_t chosen, const Decide& decide) {
    std::size_t nodes = 0, leaves = 0, tests = 0;
    const Word8 root(std::bit_cast<std::uint32_t>(tree.root), 0);
    for (int first = 0; first < (of_beams ? width : stream_size); first += width) {
      const LaneSet lanes{static_cast<unsigned>(chosen >> first & 0xFF)};
      if (tree.root.is_leaf()) leaves_.add(leaves, lanes, Word8(first, 1), root);
      if (!tree.root.is_leaf()) nodes_.add(nodes, lanes, Word8(first, 1), root);
    }
    do {
      const std::size_t taken = std::min(nodes, block);
      nodes -= taken, tests += taken;
      const std::size_t found = test_nodes(tree, nodes, taken);
      if (nodes + found > nodes_.capacity || tests > most_node_tests) return false;
      for (std::size_t i = 0; i < found; i += width) {
        const Word8 rays(&found_.rays[i]), children(&found_.targets[i]);
        const LaneSet all =
            LaneSet::first(static_cast<int>(std::min<std::size_t>(found - i, width)));
        leaves_.add(leaves, all & children.leaves(), rays, children);
        nodes_.add(nodes, all - children.leaves(), rays, children);
      }
      while (leaves >= block || (nodes == 0 && leaves > 0)) {
        const std::size_t count = std::min(leaves, block);
        leaves -= count;
        decide(found_.rays.data(), found_.targets.data(),
               test_leaves<of_beams>(tree, leaves, count));
      }
    } while (nodes > 0);
    return true;
  }

  static constexpr std::size_t block = 128;

 private:
  /// Beyond about this, rays that stop at their first hit are quicker one at a time.
  static constexpr std::size_t most_node_tests = 48 * stream_size;

  /// The coordinates of `v`, starting with the one along which `direction` is largest.
  static SIMD_INLINE Vec8 from_main_axis(const Vec8& v, const Vec8& direction) {
    const Vec8 speeds = abs(direction);
    return select(speeds.x >= largest(speeds), v,
                  select(speeds.y >= speeds.z, Vec8{v.y, v.z, v.x}, Vec8{v.z, v.x, v.y}));
  }

  SIMD_INLINE void aim(int first, const Vec8& origin, const Vec8& direction, const Vec8& pad) {
    const Vec8 inverse{inverse_of(direction.x), inverse_of(direction.y), inverse_of(direction.z)};
    const auto set = [first](std::array<PerRay<float>, 3>& all, const Vec8& v) SIMD_LAMBDA {
      all[0].set_eight(first, v.x), all[1].set_eight(first, v.y), all[2].set_eight(first, v.z);
    };
    set(inverse_, inverse);
    set(low_offset_, times(Vec8(Vec3{}) - (origin + pad), inverse));
    set(high_offset_, times(pad - origin, inverse));

    const Vec8 start = from_main_axis(origin, direction);
    const Vec8 slope = from_main_axis(direction, direction) * -from_main_axis(inverse, direction).x;
    slope_[0].set_eight(first, slope.y), slope_[1].set_eight(first, slope.z);
    shift_[0].set_eight(first, fused(slope.y, start.x, start.y));
    shift_[1].set_eight(first, fused(slope.z, start.x, start.z));
    const auto row = [](std::uint32_t axis) {
      return std::bit_cast<float>(axis * std::uint32_t{sizeof(Floats)});
    };
    set(rows_, from_main_axis(Vec3{row(0), row(1), row(2)}, direction));
  }

  HWY_NOINLINE SIMD_FLATTEN std::size_t test_nodes(const TriangleBvh& tree, std::size_t first,
                                                   std::size_t count) {
    Node scratch;
    std::size_t found = 0;
    for (std::size_t i = first; i < first + count; ++i) {
      const std::uint32_t ray = nodes_.rays[i];
      const auto ref = std::bit_cast<NodeRef>(nodes_.targets[i]);
      const Node& node = tree.node(ref, scratch);
      Float8 enter = 0, exit = limit[ray];
      const auto clip = [&](int axis) SIMD_LAMBDA {
        const Float8 low = fused(node.low()[axis], inverse_[axis][ray], low_offset_[axis][ray]);
        const Float8 high = fused(node.high()[axis], inverse_[axis][ray], high_offset_[axis][ray]);
        enter = later(enter, earlier(low, high)), exit = earlier(exit, later(low, high));
      };
      clip(0), clip(1), clip(2);
      found_.add(found, lanes_of(enter <= exit) & ref.lanes(), ray, Word8(node.children.data()));
    }
    return found;
  }

  template <bool of_beams>
  HWY_NOINLINE SIMD_FLATTEN std::size_t test_leaves(const TriangleBvh& tree, std::size_t first,
                                                    std::size_t count) {
    TriangleLeaf scratch;
    const float pad = 4 * pad_;
    std::size_t found = 0;
    for (std::size_t i = first; i < first + count; ++i) {
      const std::uint32_t ray = leaves_.rays[i];
      const auto ref = std::bit_cast<NodeRef>(leaves_.targets[i]);
      const TriangleLeaf& leaf = tree.leaf(ref, scratch);
      const auto seen = [&](const Vectors& points, int side) SIMD_LAMBDA {
        const auto row = [&](int axis) SIMD_LAMBDA {
          return row_at(points, std::bit_cast<std::uint32_t>(rows_[axis][ray]));
        };
        return fused(row(0), slope_[side][ray], row(1 + side) - shift_[side][ray]);
      };
      const Float8 x0 = seen(leaf.base, 0), y0 = seen(leaf.base, 1);
      const Float8 x2 = seen(leaf.apex, 0), y2 = seen(leaf.apex, 1);
      const LaneSet lanes =
          of_beams ? meet_segment(x0, y0, x2, y2, span_[0][ray], span_[1][ray], radius_[ray], pad)
                   : surround_origin(x0, y0, x2, y2, pad);
      found_.add(found, lanes & used_lanes(leaf.parts), ray, Word8(slot_of(ref, 0), 1));
    }
    return found;
  }

  float pad_, start_limit_;
  std::array<PerRay<float>, 3> inverse_, low_offset_, high_offset_;
  std::array<PerRay<float>, 2> slope_, shift_;
  std::array<PerRay<float>, 3> rows_;  // The bits are offsets, of the main axis and the other two.
  std::array<Floats, 2> span_;         // Of beams, as seen along them.
  Floats radius_;
  TestList<block * width> nodes_, found_;
  TestList<block * width + block> leaves_;
};

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
