// Which axes to show a gauge for two kinds of piece. The cheap and telling ones come first.
#if defined(NESTBOX_QUERY_PAIR_AXES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTBOX_QUERY_PAIR_AXES_INL
#undef NESTBOX_QUERY_PAIR_AXES_INL
#else
#define NESTBOX_QUERY_PAIR_AXES_INL
#endif

#include "query/pair/gauges-inl.hpp"
#include "query/pair/pieces-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {

/// Returns those of `lanes` that pass.
template <class Gauge, class A, class B>
HWY_INLINE LaneSet gauge_pieces(Gauge& gauge, const A& a, const B& b, LaneSet lanes) {
  const auto show = [&](const Vec8& axis) {
    const Shadow8 of_a = a.shadow(axis), of_b = b.shadow(axis);
    gauge.along(axis, of_b.low - of_a.high, of_b.high - of_a.low);
  };
  const auto left = [&] { return lanes_of(gauge.passed().lanes) & lanes; };

  if constexpr (Gauge::measures && !Gauge::moves) {
    show(b.middle() - a.middle());
    if (!left()) return {};
  }
  for (int i = 0; i < B::normals; ++i) show(b.normal(i));
  if constexpr (A::normals > 0) {
    if (!left()) return {};
    for (int i = 0; i < A::normals; ++i) show(a.normal(i));
  }

  // Between nearest points, as found by hopping from one piece to the other. For a mover, each
  // round is a step of Newton's method.
  for (int round = 0; Gauge::measures && round < (Gauge::moves ? 2 : 1); ++round) {
    if (!left()) return {};
    Vec8 travel = Vec3{};
    if constexpr (Gauge::moves) travel = gauge.travel();
    const Vec8 on_b = b.nearest(a.nearest(b.middle() - travel) + travel);
    show(on_b - travel - a.nearest(on_b - travel));
  }

  if constexpr (A::edges > 0) {
    for (int i = 0; i < A::edges; ++i) {
      if (!left()) return {};
      for (int j = 0; j < B::edges; ++j) show(cross(a.edge(i), b.edge(j)));
    }
  }
  return left();
}

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
