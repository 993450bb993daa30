#include "query/midphase/find_turning.hpp"

#define HWY_TARGET_INCLUDE "query/midphase/find_turning.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each SIMD target.

#include "bvh/pair_walk-inl.hpp"
#include "bvh/walk-inl.hpp"
#include "convex/sat-inl.hpp"
#include "query/midphase/turning_axes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {
namespace {

FrameMotion frame_motion(const RelativeFrame& frame, const Double3& path, const Double3& other_spin,
                         const Double3& own_spin) {
  const auto size = [](const Double3& v) { return static_cast<float>(length(v)); };
  return {frame.offset, to_vec3(path),    to_vec3(other_spin), to_vec3(own_spin),
          size(path),   size(other_spin), size(own_spin)};
}

class TurningSearch {
 public:
  TurningSearch(const Pair& pair, const RelativeMotion& motion, double margin, const double& max_t,
                Visit visit)
      : pair_(pair),
        unit_(pair.unit(motion.path, margin)),
        from_a_(transposed(pair.rotation), pair.to_a({}) * unit_, pair.a.scale * unit_),
        from_b_(pair.rotation, pair.offset * unit_, pair.b.scale * unit_),
        max_t_(max_t),
        visit_(visit) {
    const auto& [path, spin_a, spin_b] = motion;
    const auto in_a = [&](const Double3& v) { return transposed_times(pair.rotation, v); };
    // Speeds are rounded too, and grow with the spins.
    const double pad = culling_pad * (1 + length(spin_a) + length(spin_b));
    culling_.reach = static_cast<float>((pair.girth() + margin) * unit_ + pad);
    culling_.frame_b = &from_b_;
    culling_.in_a = frame_motion(from_a_, in_a(path * -unit_), in_a(spin_b), in_a(spin_a));
    culling_.in_b = frame_motion(from_b_, path * unit_, spin_a, spin_b);
    read_limit();
  }

  bool run() {
    return pair_.b.model->with_tree([&](const auto& tree) {
      const ModelData* model = pair_.a.model;
      if (model == nullptr) return primitive(tree);
      if constexpr (std::is_same_v<decltype(tree), const TriangleBvh&>) {
        if (model->is_mesh()) return models(model->triangles, tree);
      }
      return models(model->box_tree, tree);
    });
  }

 private:
  /// The core of a sphere or a capsule is a box too.
  template <class Tree>
  HWY_NOINLINE SIMD_FLATTEN bool primitive(const Tree& tree) {
    const Double3 half = pair_.a.half_size * unit_;
    const auto span = [&](int axis) { return Vec8(pair_.rotation[axis] * half[axis]); };
    const Box8 a{from_b_.offset, {span(0), span(1), span(2)}};
    const auto test = [&](const Aabb8& node) {
      TurningTest sat(culling_, Vec3{});
      from_b_.test_boxes(sat, {Vec3{}, half}, from_b_.boxes(node.low, node.high));
      return sat.passed();
    };
    return walk(tree, culling_.limit, test, [&](const auto& leaf) {
      const auto b = leaf.cores(from_b_.scale);
      return offer(a, 0, b, b.bounds(), leaf);
    });
  }

  template <class TreeA, class TreeB>
  HWY_NOINLINE SIMD_FLATTEN bool models(const TreeA& tree_a, const TreeB& tree_b) {
    const auto place = [&](const Vec8& point) { return from_b_.place(point); };
    const auto rotate = [&](const Vec8& v) { return RelativeFrame::apply(from_b_.rotation, v); };
    const auto visit_leaves = [&](const auto& leaf_a, const auto& leaf_b) {
      const auto a = leaf_a.cores(from_a_.scale).mapped(place, rotate);
      const TurningTest sat = test_bounds(a.bounds(), leaf_b.box);
      if (!(lanes_of(sat.passed().lanes) & leaf_a.lanes())) return false;

      const auto b = leaf_b.cores(from_b_.scale);
      const CenteredAabb8 around_b = b.bounds();
      for (LaneQueue queue(sat.passed(), leaf_a.tags()); queue.has_any(culling_.limit);) {
        const int lane = lane_of(queue.pop());
        if (offer(spread(a, lane), leaf_a.slot(lane), b, around_b, leaf_b)) return true;
      }
      return false;
    };
    return walk_together<TurningTest>(tree_a, from_a_, tree_b, from_b_, culling_, culling_.limit,
                                      visit_leaves);
  }

  [[nodiscard]] SIMD_INLINE TurningTest test_bounds(const CenteredAabb8& a,
                                                    const CenteredAabb8& b) const {
    TurningTest sat(culling_, Vec3{});
    sat.focus(from_b_, a, b);
    sat.across(b.center - a.center, b.half_size + a.half_size);
    return sat;
  }

  /// Visits the parts of a leaf that pass against one part.
  template <class A, class B, class Leaf>
  SIMD_INLINE bool offer(const A& a, PartSlot slot_a, const B& b, const CenteredAabb8& around_b,
                         const Leaf& leaf_b) {
    TurningTest sat = test_bounds(a.bounds(), around_b);
    if (!(lanes_of(sat.passed().lanes) & leaf_b.lanes())) return false;
    if (!test_parts(sat, a, b, leaf_b.lanes())) return false;
    for (LaneQueue queue(sat.passed(), leaf_b.tags()); queue.has_any(culling_.limit);
         read_limit()) {
      if (visit_({{slot_a, leaf_b.slot(lane_of(queue.pop()))}})) return true;
    }
    return false;
  }

  SIMD_INLINE void read_limit() {
    culling_.limit = static_cast<float>(std::clamp(max_t_ * (1 + culling_pad), 0.0, 1.0));
  }

  const Pair& pair_;
  double unit_;
  RelativeFrame from_a_, from_b_;
  TurningCulling culling_{};
  const double& max_t_;
  Visit visit_;
};

bool search_turning(const Pair& pair, const RelativeMotion& motion, double margin,
                    const double& max_t, Visit visit) {
  return TurningSearch(pair, motion, margin, max_t, visit).run();
}

}  // namespace
}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nestbox::detail {

HWY_EXPORT(search_turning);

bool find_turning(const Pair& pair, const RelativeMotion& motion, double margin,
                  const double& max_t, Visit visit) {
  return with_filters(pair, visit, [&](Visit kept) {
    return HWY_DYNAMIC_DISPATCH(search_turning)(pair, motion, margin, max_t, kept);
  });
}

}  // namespace nestbox::detail
#endif
