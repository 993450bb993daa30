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
SIMD_INLINE LaneSet gauge_pieces(Gauge& gauge, const A& a, const B& b, LaneSet lanes) {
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

/// The fifteen axes of two boxes, sheared or not, for a yes or no. Every shadow is a triple product
/// of spans, and there are only eighteen of those to work out.
SIMD_INLINE LaneSet gauge_pieces(TouchGauge& gauge, const Box8& a, const Box8& b, LaneSet lanes) {
  const auto left = [&] { return lanes_of(gauge.passed().lanes) & lanes; };
  const auto lengths = [](const Box8& box) {
    return Vec8{taxicab_length(box.spans[0]), taxicab_length(box.spans[1]),
                taxicab_length(box.spans[2])};
  };
  const auto shadows = [](const Box8& box, const Vec8& axis) {
    return abs(Vec8{dot(box.spans[0], axis), dot(box.spans[1], axis), dot(box.spans[2], axis)});
  };
  const Vec8 between = b.center - a.center, of_a = lengths(a), of_b = lengths(b);
  // Returns the shadows of the other box's spans on each normal of this one.
  const auto show_faces = [&](const Box8& box, const Vec8& sizes, const Box8& other) {
    const Float8 volume = abs(dot(box.spans[0], box.normal(1)));
    const auto show = [&](const Vec8& normal, Float8 length) {
      const Vec8 halves = shadows(other, normal);
      gauge.add(abs(dot(between, normal)) - (volume + halves.x) - (halves.y + halves.z), length);
      return halves;
    };
    return std::array{show(box.normal(1), sizes.y * sizes.z),
                      show(box.normal(2), sizes.z * sizes.x),
                      show(box.normal(0), sizes.x * sizes.y)};
  };
  const auto [on_b0, on_b1, on_b2] = show_faces(b, of_b, a);
  if (!left()) return {};
  const auto [on_a0, on_a1, on_a2] = show_faces(a, of_a, b);
  if (!left()) return {};

  // One span of a, crossed with each of b's.
  const auto show_edges = [&](const Vec8& span, Float8 length, const Vec8& a_halves,
                              const Vec8& on_b) {
    const Vec8 b_halves{on_b.y + on_b.z, on_b.z + on_b.x, on_b.x + on_b.y};
    const Vec8 gaps = shadows(b, cross(between, span)) - a_halves - b_halves;
    gauge.add(gaps.x, length * of_b.x), gauge.add(gaps.y, length * of_b.y),
        gauge.add(gaps.z, length * of_b.z);
  };
  show_edges(a.spans[0], of_a.x, on_a1 + on_a2, {on_b0.x, on_b1.x, on_b2.x});
  show_edges(a.spans[1], of_a.y, on_a2 + on_a0, {on_b0.y, on_b1.y, on_b2.y});
  show_edges(a.spans[2], of_a.z, on_a0 + on_a1, {on_b0.z, on_b1.z, on_b2.z});
  return left();
}

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
