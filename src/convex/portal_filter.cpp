// Minkowski portal refinement (Snethen 2008), in float. It only looks for a proof, which is then
// checked with room for rounding: a separating axis, or a tetrahedron in a - b around zero.
#include "convex/portal_filter.hpp"

#define HWY_TARGET_INCLUDE "convex/portal_filter.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each SIMD target.

#include "math/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {
namespace {

/// Nearly all pairs take fewer than ten supports.
constexpr int max_portal_steps = 24;

SIMD_INLINE float dot3(Float4 a, Float4 b) { return sum3(a * b).first(); }

/// A part about its center, as three vectors and the ways in which it may mix them.
class RoughPart {
 public:
  static Matrix vectors_of(const Convex& part) {
    if (part.corner_count > 1) {
      const Double3 center = part.center();
      return {{part.corners[0] - center, part.corners[1] - center, part.corners[2] - center}};
    }
    const auto span = [&](int i) { return i < part.span_count ? part.spans[i] : Double3{}; };
    return {{span(0), span(1), span(2)}};
  }

  SIMD_INLINE RoughPart(const Convex& part, const Matrix& vectors, double unit)
      : x_(vectors[0] * unit),
        y_(vectors[1] * unit),
        z_(vectors[2] * unit),
        hull_(part.hull),
        is_triangle_(part.corner_count > 1) {}

  [[nodiscard]] SIMD_INLINE Float4 support(Float4 direction) const {
    const float x = dot3(x_, direction), y = dot3(y_, direction), z = dot3(z_, direction);
    if (hull_ != nullptr) {
      const Vec3 vertex = farthest_vertex({x, y, z});
      return x_ * vertex.x + y_ * vertex.y + z_ * vertex.z;
    }
    if (is_triangle_) return x >= y && x >= z ? x_ : y >= z ? y_ : z_;
    return flipped(x_, x) + flipped(y_, y) + flipped(z_, z);
  }

 private:
  [[nodiscard]] SIMD_INLINE Vec3 farthest_vertex(const Vec8& up) const {
    Float8 top = -infinity, group = 0, top_group = 0;
    for (const Vectors& eight : hull_->rough_vertices) {
      const Float8 height = dot(eight, up);
      top_group = select(height > top, group, top_group);
      top = max(top, height), group = group + 1;
    }
    const int lane = *lanes_of(top >= greatest_lane(top));
    return hull_->rough_vertices[static_cast<int>(stored(top_group)[lane])].get(lane);
  }

  Float4 x_, y_, z_;
  const Polytope* hull_;
  bool is_triangle_;
};

/// Whether zero is still inside when each corner, of at most unit size, moves by `error`.
SIMD_INLINE bool surely_holds_zero(Float4 a, Float4 b, Float4 c, Float4 d, float error) {
  const Float4 ab = cross(a, b), cd = cross(c, d);
  const Float4 volumes{dot3(b, cd), -dot3(a, cd), dot3(d, ab), -dot3(c, ab)};
  const float size = max3(max(max(abs(a), abs(b)), max(abs(c), abs(d)))).first() + error;
  // A determinant has six terms of three factors.
  const Float4 least = 18 * error * size * size;
  return (least < flipped(volumes, spread<0>(volumes))) == all_lanes;
}

SIMD_FLATTEN Verdict refine_portal(const Convex& a, const Convex& b, double tolerance) {
  const Matrix of_a = RoughPart::vectors_of(a), of_b = RoughPart::vectors_of(b);
  const Double3 offset = a.center() - b.center();
  const double radii = a.radius + b.radius,
               size = largest(abs(offset) + aligned_half_size(of_a) + aligned_half_size(of_b));
  if (!(size > tolerance)) return Verdict::unsure;
  const double unit = 1 / (size + radii);
  const RoughPart rough_a(a, of_a, unit), rough_b(b, of_b, unit);
  const Float4 inner(offset * unit);
  const auto radius = static_cast<float>(radii * unit);

  Float4 axis = Float4(0) - inner, point = inner;
  int steps = 0;
  // False when it is time to stop: the new point is not beyond zero.
  const auto advance = [&](Float4 direction) SIMD_LAMBDA {
    axis = direction;
    point = inner + rough_a.support(axis) - rough_b.support(Float4(0) - axis);
    if (radius > 0) point = point + axis * (radius / std::sqrt(dot3(axis, axis) + tiny));
    return dot3(point, axis) > 0 && ++steps < max_portal_steps;
  };
  const auto verdict_of_axis = [&]() SIMD_LAMBDA {
    const float band = float_sure_gap + static_cast<float>(tolerance * unit);
    return dot3(point, axis) < -(band * sum3(abs(axis)).first() + least_sure_product)
               ? Verdict::no
               : Verdict::unsure;
  };

  // The portal is a triangle through which the line from `inner` to zero runs.
  if (!advance(axis)) return verdict_of_axis();
  Float4 p = point;
  if (!advance(cross(p, inner))) return verdict_of_axis();
  Float4 q = point, r = point;  // As cross(p, inner) faces q, they are wound to face zero.
  for (;;) {
    if (!advance(cross(p - inner, q - inner))) return verdict_of_axis();
    r = point;
    const Float4 side = cross(r, inner);
    if (dot3(p, side) < 0) {
      q = r;
    } else if (dot3(q, side) > 0) {
      p = r;
    } else {
      break;
    }
  }
  for (;;) {
    const Float4 normal = cross(q - p, r - p);
    if (dot3(normal, p) > 0)
      return surely_holds_zero(inner, p, q, r, culling_pad) ? Verdict::yes : Verdict::unsure;
    if (!advance(normal)) return verdict_of_axis();
    const Float4 side = cross(point, inner);
    if (dot3(p, side) > 0) {
      (dot3(q, side) > 0 ? p : r) = point;
    } else {
      (dot3(r, side) > 0 ? q : p) = point;
    }
  }
}

}  // namespace
}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nestbox::detail {

HWY_EXPORT(refine_portal);

Verdict parts_overlap(const Convex& a, const Convex& b, double tolerance) {
  return HWY_DYNAMIC_DISPATCH(refine_portal)(a, b, tolerance);
}

}  // namespace nestbox::detail
#endif
