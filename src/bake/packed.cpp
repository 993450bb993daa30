// Nothing here is fused, and sums always run over eight lanes, so all targets give the same bits.
#include "bake/packed.hpp"

#include <algorithm>
#include <numeric>

#define HWY_TARGET_INCLUDE "bake/packed.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each SIMD target.

#include "math/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {
namespace {

using baking::FitBox;
using baking::LineSet;
using baking::PointSet;
using baking::Subset;

struct Axes8 {
  Vec8 x, y, z;

  HWY_INLINE explicit Axes8(const Matrix& axes) : x(axes[0]), y(axes[1]), z(axes[2]) {}
  HWY_INLINE Vec8 local(const Vec8& v) const { return {dot(x, v), dot(y, v), dot(z, v)}; }
};

struct Box8 {
  Axes8 axes;
  Vec8 middle, half;

  // Nothing is in a box of negative size.
  HWY_INLINE explicit Box8(const FitBox& box)
      : axes(box.axes),
        middle(box.empty() ? Double3{} : (box.low + box.high) / 2),
        half(box.empty() ? baking::all_axes(-1) : box.size() / 2) {}

  HWY_INLINE Mask8 holds(const Vec8& point) const {
    const Vec8 offset = abs(axes.local(point) - middle);
    return (offset.x <= half.x) & (offset.y <= half.y) & (offset.z <= half.z);
  }

  /// A line misses a box if, seen along one of the box's axes, it passes the rectangle by.
  HWY_INLINE Mask8 is_crossed_by(const LineSet::Pack& lines) const {
    const Vec8 direction = axes.local(lines.direction), d = abs(direction);
    const Vec8 moment = abs(axes.local(lines.moment) - cross(middle, direction));
    return (moment.x <= half.y * d.z + half.z * d.y) & (moment.y <= half.z * d.x + half.x * d.z) &
           (moment.z <= half.x * d.y + half.y * d.x);
  }
};

HWY_INLINE LaneSet lanes_in_use(std::size_t pack, std::size_t set_size) {
  return LaneSet::first(static_cast<int>(std::min<std::size_t>(set_size - pack * width, width)));
}

Subset find_points(const PointSet& points, const FitBox& fit_box) {
  const Box8 box(fit_box);
  const auto packs = points.packs();
  Subset found(points.size());
  for (std::size_t pack = 0; pack < packs.size(); ++pack) {
    found.add_pack(pack, lanes_of(box.holds(packs[pack])) & lanes_in_use(pack, points.size()));
  }
  return found;
}

Subset find_lines(const LineSet& lines, const FitBox& fit_box) {
  const Box8 box(fit_box);
  const auto packs = lines.packs();
  Subset found(lines.size());
  for (std::size_t pack = 0; pack < packs.size(); ++pack) {
    found.add_pack(pack,
                   lanes_of(box.is_crossed_by(packs[pack])) & lanes_in_use(pack, lines.size()));
  }
  return found;
}

FitBox bound_rest(const PointSet& points, const FitBox& other, const Matrix& axes) {
  const Box8 skipped(other);
  const Axes8 frame(axes);
  Float8 low[3] = {infinity, infinity, infinity}, high[3] = {-infinity, -infinity, -infinity};
  for (const Vectors& pack : points.packs()) {
    const Mask8 skip = skipped.holds(pack);
    if (lanes_of(skip) == LaneSet::first(width)) continue;
    const Vec8 p = frame.local(pack);
    const Float8 away = select(skip, infinity, 0.0F);
    low[0] = min(low[0], p.x + away), high[0] = max(high[0], p.x - away);
    low[1] = min(low[1], p.y + away), high[1] = max(high[1], p.y - away);
    low[2] = min(low[2], p.z + away), high[2] = max(high[2], p.z - away);
  }
  FitBox box{axes};
  for (int axis = 0; axis < 3; ++axis) {
    box.low[axis] = std::ranges::min(stored(low[axis]));
    box.high[axis] = std::ranges::max(stored(high[axis]));
  }
  return box;
}

double weigh_lines(const LineSet& lines, const FitBox& first, const FitBox& second) {
  const Box8 a(first), b(second);
  const bool has_second = !second.empty();
  Float8 sum = 0.0F;
  for (const LineSet::Pack& pack : lines.packs()) {
    Mask8 crossed = a.is_crossed_by(pack);
    if (has_second) crossed = crossed | b.is_crossed_by(pack);
    sum = sum + select(crossed, pack.weight, 0.0F);
  }
  const Floats sums = stored(sum);
  return std::accumulate(sums.begin(), sums.end(), 0.0);
}

}  // namespace
}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nestbox::detail {

HWY_EXPORT(find_points);
HWY_EXPORT(find_lines);
HWY_EXPORT(bound_rest);
HWY_EXPORT(weigh_lines);

baking::Subset baking::points_in(const PointSet& points, const FitBox& box) {
  return HWY_DYNAMIC_DISPATCH(find_points)(points, box);
}

baking::Subset baking::lines_through(const LineSet& lines, const FitBox& box) {
  return HWY_DYNAMIC_DISPATCH(find_lines)(lines, box);
}

baking::FitBox baking::bounding_box_of_rest(const PointSet& points, const FitBox& other,
                                            const Matrix& axes) {
  return HWY_DYNAMIC_DISPATCH(bound_rest)(points, other, axes);
}

double baking::weight_through(const LineSet& lines, const FitBox& first, const FitBox& second) {
  return HWY_DYNAMIC_DISPATCH(weigh_lines)(lines, first, second);
}

}  // namespace nestbox::detail
#endif
