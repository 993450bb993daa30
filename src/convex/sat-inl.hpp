// The separating axes of eight pairs of cores. Those that rule out the most for least come first.
#if defined(NESTBOX_CONVEX_SAT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTBOX_CONVEX_SAT_INL
#undef NESTBOX_CONVEX_SAT_INL
#else
#define NESTBOX_CONVEX_SAT_INL
#endif

#include "convex/axis_tests-inl.hpp"
#include "convex/cores-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {

template <class A, class B>
SIMD_INLINE Float8 size_of_both(const A& a, const B& b) {
  const CenteredAabb8 of_a = a.bounds(), of_b = b.bounds();
  return largest(max(of_a.center + of_a.half_size, of_b.center + of_b.half_size) -
                 min(of_a.center - of_a.half_size, of_b.center - of_b.half_size));
}

/// Returns those of `lanes` that pass.
template <class AxisTest, class A, class B>
SIMD_INLINE LaneSet test_parts(AxisTest& sat, const A& a, const B& b, LaneSet lanes) {
  const auto test_axis = [&](const Vec8& axis) {
    const Interval8 of_a = a.project(axis), of_b = b.project(axis);
    sat.along(axis, of_b.low - of_a.high, of_b.high - of_a.low);
  };
  const auto left = [&] { return lanes_of(sat.passed().lanes) & lanes; };

  if constexpr (AxisTest::measures && !AxisTest::moves) {
    test_axis(b.middle() - a.middle());
    if (!left()) return {};
  }
  for (int i = 0; i < B::normals; ++i) test_axis(b.normal(i));
  if constexpr (A::normals > 0) {
    if (!left()) return {};
    for (int i = 0; i < A::normals; ++i) test_axis(a.normal(i));
  }

  // The axis between nearly nearest points, found by alternating projection. For a mover, each
  // round is a step of Newton's method.
  for (int round = 0; AxisTest::measures && round < (AxisTest::moves ? 2 : 1); ++round) {
    if (!left()) return {};
    Vec8 travel = Vec3{};
    if constexpr (AxisTest::moves) travel = sat.travel();
    const Vec8 on_b = b.nearest(a.nearest(b.middle() - travel) + travel);
    test_axis(on_b - travel - a.nearest(on_b - travel));
  }

  if constexpr (A::edges > 0) {
    for (int i = 0; i < A::edges; ++i) {
      if (!left()) return {};
      for (int j = 0; j < B::edges; ++j) test_axis(cross(a.edge(i), b.edge(j)));
    }
  }
  if constexpr (!AxisTest::measures) sat.allow_for_rough_axes(size_of_both(a, b));
  return left();
}

/// The fifteen axes of two boxes, sheared or not, for an overlap test. Every projection is a
/// triple product of spans, of which there are only eighteen.
SIMD_INLINE LaneSet test_parts(OverlapTest& sat, const Box8& a, const Box8& b, LaneSet lanes) {
  const auto left = [&] { return lanes_of(sat.passed().lanes) & lanes; };
  const auto projections = [](const Box8& box, const Vec8& axis) SIMD_LAMBDA {
    return abs(Vec8{dot(box.spans[0], axis), dot(box.spans[1], axis), dot(box.spans[2], axis)});
  };
  // No axis is longer than this squared, so one padding serves all.
  const Float8 size = max(l1_norm(a.bounds().half_size), l1_norm(b.bounds().half_size));
  const Vec8 between = b.center - a.center;

  // Returns the projections of the other box's spans on each normal of this one.
  const auto test_faces = [&](const Box8& box, const Box8& other) SIMD_LAMBDA {
    const Float8 volume = abs(dot(box.spans[0], box.normal(1)));
    const auto gap = [&](int normal, Vec8& halves) SIMD_LAMBDA {
      halves = projections(other, box.normal(normal));
      return abs(dot(between, box.normal(normal))) - (halves.x + halves.y + halves.z);
    };
    std::array<Vec8, 3> halves;
    sat.add(max(gap(1, halves[0]), gap(2, halves[1]), gap(0, halves[2])) - volume, size * size);
    return halves;
  };
  const auto [on_b0, on_b1, on_b2] = test_faces(b, a);
  if (!left()) return {};
  const auto [on_a0, on_a1, on_a2] = test_faces(a, b);

  // One span of a, crossed with each of b's.
  const auto edge_gap = [&](const Vec8& span, const Vec8& a_halves, const Vec8& on_b) SIMD_LAMBDA {
    const Vec8 b_halves{on_b.y + on_b.z, on_b.z + on_b.x, on_b.x + on_b.y};
    return largest(projections(b, cross(between, span)) - a_halves - b_halves);
  };
  sat.add(max(edge_gap(a.spans[0], on_a1 + on_a2, {on_b0.x, on_b1.x, on_b2.x}),
              edge_gap(a.spans[1], on_a2 + on_a0, {on_b0.y, on_b1.y, on_b2.y}),
              edge_gap(a.spans[2], on_a0 + on_a1, {on_b0.z, on_b1.z, on_b2.z})),
          size * size);
  sat.allow_for_rough_axes(size);
  return left();
}

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
