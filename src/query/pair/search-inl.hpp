// Takes a pair of any kinds, of which b is a model, down the trees to pairs of parts.
#if defined(NESTBOX_QUERY_PAIR_SEARCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTBOX_QUERY_PAIR_SEARCH_INL
#undef NESTBOX_QUERY_PAIR_SEARCH_INL
#else
#define NESTBOX_QUERY_PAIR_SEARCH_INL
#endif

#include "query/pair/axes-inl.hpp"
#include "query/pair/candidates.hpp"
#include "query/pair/pair_walk-inl.hpp"
#include "query/walk-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {

template <class Gauge>
class Search {
 public:
  /// `limit` is a time if the gauge moves, and otherwise a distance.
  SIMD_INLINE Search(const Pair& pair, const Double3& path, double margin, const double& limit,
                     Visit visit)
      : pair_(pair),
        unit_(pair.unit(path, margin)),
        path_(path * unit_),
        from_b_(pair.turn, pair.offset * unit_, pair.b.scale * unit_),
        culling_{static_cast<float>((pair.a.radius + margin) * unit_ + culling_pad), 0},
        limit_(limit),
        visit_(visit) {
    if constexpr (Gauge::moves) from_b_.set_path(pair.turn, path_);
    read_limit();
  }

  bool run() {
    const ModelData& model = *pair_.b.model;
    return model.is_mesh() ? against<Triangle8>(model.triangle_leaves)
                           : against<Box8>(model.box_leaves);
  }

 private:
  template <class B, class LeafB>
  SIMD_INLINE bool against(const std::vector<LeafB>& leaves) {
    const Posed& a = pair_.a;
    const Vec8 center = from_b_.offset;
    const auto span = [&](int axis) {
      return Vec8(pair_.turn[axis] * (a.half_size[axis] * unit_));
    };
    if constexpr (Gauge::measures) {
      if constexpr (!Gauge::moves || std::is_same_v<B, Box8>) {  // Else it is find_swept_ball's.
        if (a.kind == Posed::Kind::ball) return convex<B>(Point8{center}, leaves);
      }
      if (a.kind == Posed::Kind::capsule) return convex<B>(Segment8{center, span(0)}, leaves);
    }
    if (a.model == nullptr) return convex<B>(Box8{center, {span(0), span(1), span(2)}}, leaves);
    if constexpr (std::is_same_v<B, Triangle8>) {
      if (a.model->is_mesh()) return models<Triangle8, B>(a.model->triangle_leaves, leaves);
    }
    return models<Box8, B>(a.model->box_leaves, leaves);
  }

  template <class B, class A, class LeafB>
  HWY_NOINLINE SIMD_FLATTEN bool convex(const A& a, const std::vector<LeafB>& leaves) {
    const View& view = from_b_;
    const Aligned8 box{Vec3{}, pair_.a.half_size * unit_};
    const auto test = [&](const Node& node) {
      const Aligned8 children = view.boxes(node.low(), node.high());
      Gauge gauge(culling_, view.host_path);
      if constexpr (A::edges > 0) {
        view.gauge_boxes(gauge, box, children);
      } else {
        gauge.across(children.center - view.offset, children.half_size, view.host_path);
      }
      return gauge.passed();
    };
    return walk(pair_.b.model->tree, bound_, test, [&](Ref leaf) {
      return offer(a, 0, B::of(leaves[leaf.index()], view.host_scale), leaf);
    });
  }

  template <class A, class B, class LeafA, class LeafB>
  HWY_NOINLINE SIMD_FLATTEN bool models(const std::vector<LeafA>& leaves_a,
                                        const std::vector<LeafB>& leaves_b) {
    const Matrix back = transposed(pair_.turn);
    View from_a(back, back * pair_.offset * -unit_, pair_.a.scale * unit_);
    if constexpr (Gauge::moves) from_a.set_path(back, back * -path_);
    const Party parties[] = {{*pair_.a.model, from_a}, {*pair_.b.model, from_b_}};
    const auto place = [&](const Vec8& point) { return from_b_.place(point); };
    const auto turn = [&](const Vec8& vector) { return View::apply(from_b_.turn, vector); };

    const auto visit_leaves = [&](Child of_a, Child of_b) {
      const Ref leaf_a = parties[0].ref(of_a), leaf_b = parties[1].ref(of_b);
      const A a = A::of(leaves_a[leaf_a.index()], from_a.host_scale).mapped(place, turn);
      const Aligned8 box = parties[1].box(of_b);
      Gauge gauge(culling_, from_b_.host_path);
      const Aligned8 around = a.bounds();
      gauge.across(box.center - around.center, box.half_size + around.half_size, from_b_.host_path);
      if (!(lanes_of(gauge.passed().lanes) & leaf_a.lanes())) return false;

      const B b = B::of(leaves_b[leaf_b.index()], from_b_.host_scale);
      if constexpr (std::is_same_v<Gauge, DistanceGauge>) {
        const Vec8 axis = box.center - place(parties[0].box(of_a).center);
        gauge.along(axis, least_lane(b.shadow(axis).low) - a.shadow(axis).high, infinity);
      }
      for (LaneQueue queue(gauge.passed(), tags_of(leaf_a)); queue.has_any(bound_);) {
        const int lane = lane_of(queue.pop());
        if (offer(spread(a, lane), leaf_a.index() * width + lane, b, leaf_b)) return true;
      }
      return false;
    };
    return walk_together<Gauge, std::is_same_v<A, Triangle8>>(parties, culling_, bound_,
                                                              visit_leaves);
  }

  /// Visits the parts of a leaf that pass against one piece.
  template <class A, class B>
  SIMD_INLINE bool offer(const A& a, PartSlot slot_a, const B& b, Ref leaf_b) {
    Gauge gauge(culling_, from_b_.host_path);
    if (!gauge_pieces(gauge, a, b, leaf_b.lanes())) return false;
    LaneSet sure;
    if constexpr (!Gauge::measures) sure = gauge.surely_overlapping();
    for (LaneQueue queue(gauge.passed(), tags_of(leaf_b)); queue.has_any(bound_); read_limit()) {
      const int lane = lane_of(queue.pop());
      if (visit_({{slot_a, leaf_b.index() * width + lane}, sure.has(lane)})) return true;
    }
    return false;
  }

  SIMD_INLINE void read_limit() {
    const double limit = Gauge::moves ? limit_ * (1 + culling_pad) : limit_ * unit_;
    culling_.limit = static_cast<float>(std::clamp(limit, 0.0, 16.0));
    bound_ = Gauge::moves ? culling_.limit : culling_.limit + culling_.reach + gap_bias;
  }

  const Pair& pair_;
  double unit_;
  Double3 path_;
  View from_b_;
  Culling culling_;
  float bound_ = 0;  // The limit, as the gauge's nearness.
  const double& limit_;
  Visit visit_;
};

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
