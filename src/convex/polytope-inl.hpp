// A point or a line against all the planes of a polytope, several at a time, in double.
#if defined(NESTBOX_CONVEX_POLYTOPE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTBOX_CONVEX_POLYTOPE_INL
#undef NESTBOX_CONVEX_POLYTOPE_INL
#else
#define NESTBOX_CONVEX_POLYTOPE_INL
#endif

#include <limits>
#include <optional>

#include "convex/polytope.hpp"
#include "convex/ray_box.hpp"
#include "math/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {

/// As many planes as a register holds.
struct PlaneLanes {
  using Lanes = hn::Vec<DoubleTag>;
  Lanes x, y, z, offset;

  static SIMD_INLINE Lanes all(double value) { return hn::Set(DoubleTag(), value); }

  SIMD_INLINE PlaneLanes(const Polytope::Planes& planes, int first)
      : x(hn::Load(DoubleTag(), &planes.x[first])),
        y(hn::Load(DoubleTag(), &planes.y[first])),
        z(hn::Load(DoubleTag(), &planes.z[first])),
        offset(hn::Load(DoubleTag(), &planes.offset[first])) {}

  [[nodiscard]] SIMD_INLINE Lanes along(const Double3& v) const {
    return x * all(v.x) + y * all(v.y) + z * all(v.z);
  }
  /// How far the point is below each, once that has moved out to clear a box.
  [[nodiscard]] SIMD_INLINE Lanes depth(const Double3& point, const Double3& margin) const {
    return (offset - along(point)) +
           (hn::Abs(x) * all(margin.x) + hn::Abs(y) * all(margin.y) + hn::Abs(z) * all(margin.z));
  }
};

SIMD_INLINE bool polytope_holds(const Polytope& polytope, const Double3& point,
                                const Double3& margin) {
  for (const Polytope::Planes& planes : polytope.planes) {
    for (int i = 0; i < Polytope::Planes::count; i += doubles_per_register) {
      if (!hn::AllTrue(DoubleTag(),
                       PlaneLanes(planes, i).depth(point, margin) >= PlaneLanes::all(0)))
        return false;
    }
  }
  return true;
}

/// Clips the line by each plane (Cyrus and Beck 1978). Passing within `margin` is a touch, but t is
/// that of the plane itself.
SIMD_INLINE std::optional<BoxHit> hit_polytope(const Polytope& polytope, const Double3& origin,
                                               const Double3& direction, const Double3& margin) {
  const DoubleTag tag;
  constexpr double endless = std::numeric_limits<double>::infinity();
  auto enter = hn::Set(tag, -endless), exit = hn::Set(tag, endless);
  auto number = hn::Iota(tag, 0), entered = hn::Zero(tag);
  for (const Polytope::Planes& planes : polytope.planes) {
    for (int i = 0; i < Polytope::Planes::count; i += doubles_per_register) {
      const PlaneLanes lanes(planes, i);
      const auto rise = lanes.along(direction);
      const auto speed = rise + hn::CopySignToAbs(hn::Set(tag, tiny_speed), rise);
      const auto t = lanes.depth(origin, margin) / speed;
      const auto enters = speed < hn::Zero(tag);
      const auto own = hn::IfThenElse(enters, t, hn::Set(tag, -endless));
      entered = hn::IfThenElse(own > enter, number, entered);
      enter = hn::Max(enter, own);
      exit = hn::Min(exit, hn::IfThenElse(enters, hn::Set(tag, endless), t));
      number = number + hn::Set(tag, doubles_per_register);
    }
  }
  const auto last_enter = hn::MaxOfLanes(tag, enter);
  const double first_exit = hn::GetLane(hn::MinOfLanes(tag, exit));
  if (!(at_least(hn::GetLane(last_enter), 0) <= first_exit)) return std::nullopt;

  // The lowest plane wins a tie, however many lanes there are.
  const auto index = static_cast<int>(hn::GetLane(
      hn::MinOfLanes(tag, hn::IfThenElse(enter == last_enter, entered, hn::Set(tag, endless)))));
  const Polytope::Planes& planes = polytope.planes[index / Polytope::Planes::count];
  const int lane = index % Polytope::Planes::count;
  const Double3 normal = planes.normal(lane);
  const double t =
      (dot(normal, origin) - planes.offset[lane]) / (tiny_speed - dot(normal, direction));
  return BoxHit{t > 0 && first_exit > 0 ? std::min(t, first_exit) : 0, first_exit, normal};
}

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
