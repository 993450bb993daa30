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
  PerRay<float> limit{};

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
    const Vec8 pad = Vec3{pad_, pad_, pad_};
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

  /// Calls `take(ray, part)` for each candidate. After each block of those it calls `decide()`,
  /// which may lower the limits. Returns false if it gave up, because the rays pass too many parts
  /// for a walk in no order.
  template <bool is_field, class Take, class Decide>
  SIMD_INLINE bool walk(const TriangleBvh& tree, std::uint64_t chosen, const Take& take,
                        const Decide& decide) {
    std::size_t nodes = 0, leaves = 0, tests = 0;
    test_root(tree, chosen, nodes, leaves);
    TriangleLeaf scratch;
    for (;;) {
      while (leaves >= block || (nodes == 0 && leaves > 0)) {
        const std::size_t count = std::min(leaves, block);
        leaves -= count;
        for (const Found& found :
             std::span(candidates_).first(test_leaves<is_field>(tree, leaves, count))) {
          const TriangleLeaf& leaf =
              leaf_in<is_field>(tree, tree.leaves.data(), found.leaf, scratch);
          for (const int lane : LaneSet{found.lanes} & used_lanes(leaf.parts))
            take(found.ray, TriangleView(leaf, lane));
        }
        decide();
      }
      if (nodes == 0) return true;

      const std::size_t taken = std::min(nodes, block);
      nodes -= taken, tests += taken;
      const std::size_t found = test_nodes<is_field>(tree, nodes, taken);
      if (nodes + found > nodes_.capacity || tests > most_node_tests) return false;
      for (std::size_t i = 0; i < found; i += width) {
        const Word8 rays(&found_.rays[i]), children(&found_.targets[i]);
        const LaneSet all =
            LaneSet::first(static_cast<int>(std::min<std::size_t>(found - i, width)));
        leaves_.add(leaves, all & children.leaves(), rays, children);
        nodes_.add(nodes, all - children.leaves(), rays, children);
      }
    }
  }

 private:
  static constexpr std::size_t block = 128;
  /// Beyond about this, rays that stop at their first hit are quicker one at a time.
  static constexpr std::size_t most_node_tests = std::size_t{48} * stream_size;

  struct Found {
    NodeRef leaf;
    std::uint16_t ray, lanes;
  };

  template <bool is_field>
  static SIMD_INLINE const TriangleLeaf& leaf_in(const TriangleBvh& tree,
                                                 const TriangleLeaf* leaves, NodeRef ref,
                                                 TriangleLeaf& scratch) {
    return is_field ? tree.leaf(ref, scratch) : leaves[ref.index()];
  }

  /// Every ray meets the root, so here the lanes are eight rays, and its children take turns.
  HWY_NOINLINE SIMD_FLATTEN void test_root(const TriangleBvh& tree, std::uint64_t chosen,
                                           std::size_t& nodes, std::size_t& leaves) {
    Node scratch;
    const Node& root = tree.root.is_leaf() ? tree.nodes.back() : tree.node(tree.root, scratch);
    for (const int lane : tree.root.is_leaf() ? LaneSet::first(1) : tree.root.lanes()) {
      const Aabb8 box{root.low().get(lane), root.high().get(lane)};
      const auto child = std::bit_cast<std::uint32_t>(root.children[lane]);
      const auto test_all = [&](auto& list, std::size_t count) SIMD_LAMBDA {
        for (int first = 0; first < stream_size; first += width) {
          const auto eight = [first](const std::array<PerRay<float>, 3>& all) SIMD_LAMBDA {
            return Vec8{all[0].eight(first), all[1].eight(first), all[2].eight(first)};
          };
          const Passed passed = pass_slabs(box, eight(inverse_), eight(low_offset_),
                                           eight(high_offset_), limit.eight(first));
          const LaneSet rays =
              lanes_of(passed.lanes) & LaneSet{static_cast<unsigned>(chosen >> first)};
          list.add(count, rays, Word8(first, 1), child);
        }
        return count;
      };
      if (root.children[lane].is_leaf()) {
        leaves = test_all(leaves_, leaves);
      } else {
        nodes = test_all(nodes_, nodes);
      }
    }
  }

  template <bool is_field>
  HWY_NOINLINE SIMD_FLATTEN std::size_t test_nodes(const TriangleBvh& tree, std::size_t first,
                                                   std::size_t count) {
    const Node* const nodes = tree.nodes.data();
    Node scratch;
    std::size_t found = 0;
    for (std::size_t i = first; i < first + count; ++i) {
      const std::uint32_t ray = nodes_.rays[i];
      const auto ref = std::bit_cast<NodeRef>(nodes_.targets[i]);
      const Node& node =
          is_field ? node_at<TriangleLeaf>(nodes, tree.field, ref, scratch) : nodes[ref.index()];
      const auto of_ray = [ray](const std::array<PerRay<float>, 3>& all) SIMD_LAMBDA {
        return Vec8{all[0][ray], all[1][ray], all[2][ray]};
      };
      const Passed passed = pass_slabs({node.low(), node.high()}, of_ray(inverse_),
                                       of_ray(low_offset_), of_ray(high_offset_), limit[ray]);
      found_.add(found, lanes_of(passed.lanes) & ref.lanes(), ray, Word8(node.children.data()));
    }
    return found;
  }

  template <bool is_field>
  HWY_NOINLINE SIMD_FLATTEN std::size_t test_leaves(const TriangleBvh& tree, std::size_t first,
                                                    std::size_t count) {
    const TriangleLeaf* const leaves = tree.leaves.data();
    TriangleLeaf scratch;
    const float pad = 4 * pad_;
    std::size_t found = 0;
    for (std::size_t i = first; i < first + count; ++i) {
      const std::uint32_t ray = leaves_.rays[i];
      const auto ref = std::bit_cast<NodeRef>(leaves_.targets[i]);
      const TriangleLeaf& leaf = leaf_in<is_field>(tree, leaves, ref, scratch);
      const auto seen = [&](const Vectors& points, int side) SIMD_LAMBDA {
        const auto row = [&](int axis) SIMD_LAMBDA {
          return row_at(points, std::bit_cast<std::uint32_t>(rows_[axis][ray]));
        };
        return fused(row(0), slope_[side][ray], row(1 + side) - shift_[side][ray]);
      };
      const LaneSet lanes = surround_origin(seen(leaf.base, 0), seen(leaf.base, 1),
                                            seen(leaf.apex, 0), seen(leaf.apex, 1), pad);
      candidates_[found] = {ref, static_cast<std::uint16_t>(ray),
                            static_cast<std::uint16_t>(lanes.bits)};
      found += lanes ? 1 : 0;
    }
    return found;
  }

  float pad_, start_limit_;
  std::array<PerRay<float>, 3> inverse_{}, low_offset_{}, high_offset_{};
  std::array<PerRay<float>, 2> slope_, shift_;
  std::array<PerRay<float>, 3> rows_;  // The bits are offsets, of the main axis and the other two.
  std::array<Found, block> candidates_;
  TestList<block * width> nodes_, found_;
  TestList<block * width + block> leaves_;
};

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
