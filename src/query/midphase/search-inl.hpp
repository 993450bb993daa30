// The general midphase, for a pair of any kinds of which b is a model.
#if defined(NESTBOX_QUERY_MIDPHASE_SEARCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTBOX_QUERY_MIDPHASE_SEARCH_INL
#undef NESTBOX_QUERY_MIDPHASE_SEARCH_INL
#else
#define NESTBOX_QUERY_MIDPHASE_SEARCH_INL
#endif

#include "bvh/pair_walk-inl.hpp"
#include "bvh/walk-inl.hpp"
#include "convex/sat-inl.hpp"
#include "query/midphase/candidates.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {

template <class AxisTest>
class Search {
 public:
  /// `limit` is a time if the test moves, and otherwise a distance.
  SIMD_INLINE Search(const Pair& pair, const Double3& path, double margin, const double& limit,
                     Visit visit)
      : pair_(pair),
        unit_(pair.unit(path, margin)),
        path_(path * unit_),
        from_b_(pair.rotation, pair.offset * unit_, pair.b.scale * unit_),
        culling_{static_cast<float>((pair.girth() + margin) * unit_ + culling_pad), 0},
        limit_(limit),
        visit_(visit) {
    if constexpr (AxisTest::moves) from_b_.set_path(pair.rotation, path_);
    read_limit();
  }

  bool run() {
    return pair_.b.model->with_tree([&](const auto& tree) { return against(tree); });
  }

 private:
  template <class Tree>
  SIMD_INLINE bool against(const Tree& tree) {
    constexpr bool is_mesh = std::is_same_v<Tree, TriangleBvh>;
    const Posed& a = pair_.a;
    const Vec8 center = from_b_.offset;
    const auto span = [&](int axis) {
      return Vec8(pair_.rotation[axis] * (a.half_size[axis] * unit_));
    };
    if constexpr (AxisTest::measures) {
      if constexpr (!AxisTest::moves || !is_mesh) {  // Else see search_along_sphere.
        if (a.kind == Posed::Kind::sphere) return convex(Point8{center}, tree);
      }
      if (a.kind == Posed::Kind::capsule) return convex(Segment8{center, span(0)}, tree);
    }
    if (a.model == nullptr) return convex(Box8{center, {span(0), span(1), span(2)}}, tree);
    if constexpr (is_mesh) {
      if (a.model->is_mesh()) return models(a.model->triangles, tree);
    }
    return models(a.model->box_tree, tree);
  }

  template <class A, class Tree>
  HWY_NOINLINE SIMD_FLATTEN bool convex(const A& a, const Tree& tree) {
    const RelativeFrame& frame = from_b_;
    const CenteredAabb8 box{Vec3{}, pair_.a.half_size * unit_};
    const auto test = [&](const Aabb8& node) {
      const CenteredAabb8 children = frame.boxes(node.low, node.high);
      AxisTest sat(culling_, frame.own_path);
      if constexpr (A::edges > 0) {
        frame.test_boxes(sat, box, children);
      } else {
        sat.across(children.center - frame.offset, children.half_size, frame.own_path);
      }
      return sat.passed();
    };
    return walk(tree, bound_, test,
                [&](const auto& leaf) { return offer(a, 0, leaf.cores(frame.scale), leaf); });
  }

  template <class TreeA, class TreeB>
  HWY_NOINLINE SIMD_FLATTEN bool models(const TreeA& tree_a, const TreeB& tree_b) {
    const Matrix back = transposed(pair_.rotation);
    RelativeFrame from_a(back, back * pair_.offset * -unit_, pair_.a.scale * unit_);
    if constexpr (AxisTest::moves) from_a.set_path(back, back * -path_);
    const auto place = [&](const Vec8& point) { return from_b_.place(point); };
    const auto rotate = [&](const Vec8& vector) {
      return RelativeFrame::apply(from_b_.rotation, vector);
    };

    const auto visit_leaves = [&](const auto& leaf_a, const auto& leaf_b) {
      const auto a = leaf_a.cores(from_a.scale).mapped(place, rotate);
      const CenteredAabb8& box = leaf_b.box;
      AxisTest sat(culling_, from_b_.own_path);
      const CenteredAabb8 around = a.bounds();
      sat.across(box.center - around.center, box.half_size + around.half_size, from_b_.own_path);
      if constexpr (std::is_same_v<AxisTest, OverlapTest>) leaf_b.test_slab(sat, a);
      if (!(lanes_of(sat.passed().lanes) & leaf_a.lanes())) return false;

      const auto b = leaf_b.cores(from_b_.scale);
      if constexpr (std::is_same_v<AxisTest, DistanceTest>) {
        const Vec8 axis = box.center - place(leaf_a.box.center);
        sat.along(axis, least_lane(b.project(axis).low) - a.project(axis).high, infinity);
      }
      for (LaneQueue queue(sat.passed(), leaf_a.tags()); queue.has_any(bound_);) {
        const int lane = lane_of(queue.pop());
        if (offer(spread(a, lane), leaf_a.slot(lane), b, leaf_b)) return true;
      }
      return false;
    };
    return walk_together<AxisTest>(tree_a, from_a, tree_b, from_b_, culling_, bound_, visit_leaves);
  }

  /// Visits the parts of a leaf that pass against one part.
  template <class A, class B, class Leaf>
  SIMD_INLINE bool offer(const A& a, PartSlot slot_a, const B& b, const Leaf& leaf_b) {
    AxisTest sat(culling_, from_b_.own_path);
    if (!test_parts(sat, a, b, leaf_b.lanes())) return false;
    LaneSet sure;
    if constexpr (!AxisTest::measures) sure = sat.surely_overlapping();
    for (LaneQueue queue(sat.passed(), leaf_b.tags()); queue.has_any(bound_); read_limit()) {
      const LaneKey key = queue.pop();
      const int lane = lane_of(key);
      const float earliest = AxisTest::moves ? distance_of(key) * float{1 - culling_pad} : 0;
      if (visit_({{slot_a, leaf_b.slot(lane)}, sure.has(lane), earliest})) return true;
    }
    return false;
  }

  SIMD_INLINE void read_limit() {
    const double limit = AxisTest::moves ? limit_ * (1 + culling_pad) : limit_ * unit_;
    culling_.limit = static_cast<float>(std::clamp(limit, 0.0, 16.0));
    bound_ = AxisTest::moves ? culling_.limit : culling_.limit + culling_.reach + gap_bias;
  }

  const Pair& pair_;
  double unit_;
  Double3 path_;
  RelativeFrame from_b_;
  Culling culling_;
  float bound_ = 0;  // The limit, as a distance of the test's.
  const double& limit_;
  Visit visit_;
};

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
