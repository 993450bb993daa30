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

using baking::Fit;
using baking::FitBox;
using baking::Kind;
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

  /// The separating-axis test: along the box's axes, and as seen along each of them.
  HWY_INLINE Mask8 is_crossed_by(const LineSet::Pack& lines) const {
    const Vec8 direction = axes.local(lines.direction), d = abs(direction);
    const Vec8 offset = axes.local(lines.middle) - middle;
    const Vec8 moment = abs(cross(offset, direction));
    return (largest(abs(offset) - d * lines.reach - half) <= 0.0F) &
           (moment.x <= half.y * d.z + half.z * d.y) & (moment.y <= half.z * d.x + half.x * d.z) &
           (moment.z <= half.x * d.y + half.y * d.x);
  }
};

HWY_INLINE Float8 within(Float8 value, Float8 low, Float8 high) {
  return min(max(value, low), high);
}

/// Any part. Its box is tested first, and mostly decides.
struct Fit8 {
  // A hull is left once all lanes have missed it, which is checked after this many planes.
  static constexpr std::size_t planes_per_check = 4;
  static constexpr float least_sine_square = 1e-12F;

  Box8 box;
  Kind kind;
  float radius_square = 0, half_length = 0;
  std::vector<std::array<float, 4>> planes;

  HWY_INLINE explicit Fit8(const Fit& fit)
      : box(fit.box), kind(fit.empty() ? Kind::box : fit.kind) {
    if (is_round(kind)) {
      radius_square = static_cast<float>(fit.radius() * fit.radius());
      half_length = static_cast<float>(fit.half_length());
    }
    if (kind != Kind::hull) return;
    const std::size_t sides = fit.facets.size() + 6;
    planes.resize((sides + planes_per_check - 1) / planes_per_check * planes_per_check);
    for (std::size_t k = 0; k < sides; ++k) {
      const baking::HalfSpace side = k < fit.facets.size()
                                         ? fit.facets[k].side
                                         : side_of(fit.box, static_cast<int>(sides - 1 - k));
      const Vec3 normal = to_vec3(side.normal);
      planes[k] = {normal.x, normal.y, normal.z, static_cast<float>(side.offset)};
    }
    std::fill(planes.begin() + static_cast<std::ptrdiff_t>(sides), planes.end(), planes[0]);
  }

  HWY_INLINE Mask8 holds(const Vec8& point) const {
    const Mask8 in_box = box.holds(point);
    if (kind == Kind::box || !lanes_of(in_box)) return in_box;
    return kind == Kind::hull ? hull_holds(point, in_box) : round_holds(point) & in_box;
  }

  HWY_INLINE Mask8 is_crossed_by(const LineSet::Pack& lines) const {
    const Mask8 in_box = box.is_crossed_by(lines);
    if (kind == Kind::box || !lanes_of(in_box)) return in_box;
    return kind == Kind::hull ? hull_is_crossed_by(lines, in_box)
                              : round_is_crossed_by(lines) & in_box;
  }

  HWY_INLINE Mask8 hull_holds(const Vec8& point, Mask8 held) const {
    for (std::size_t first = 0; first < planes.size() && lanes_of(held);
         first += planes_per_check) {
      for (std::size_t k = first; k < first + planes_per_check; ++k) {
        const auto& [x, y, z, offset] = planes[k];
        held = held & (dot(Vec8(x, y, z), point) <= offset);
      }
    }
    return held;
  }

  /// Clips the line by each plane (Cyrus and Beck, 1978).
  HWY_INLINE Mask8 hull_is_crossed_by(const LineSet::Pack& lines, Mask8 crossed) const {
    const Vec8 middle = lines.middle, direction = lines.direction;
    Float8 exit = lines.reach, entry = -exit;
    for (std::size_t first = 0; first < planes.size() && lanes_of(crossed);
         first += planes_per_check) {
      for (std::size_t k = first; k < first + planes_per_check; ++k) {
        const auto& [x, y, z, offset] = planes[k];
        const Vec8 normal(x, y, z);
        const Float8 speed = dot(normal, direction);
        const Float8 t = (offset - dot(normal, middle)) / max(abs(speed), least_speed);
        const Mask8 enters = speed < 0.0F;
        entry = max(entry, select(enters, -t, entry));
        exit = min(exit, select(enters, exit, t));
      }
      crossed = crossed & (entry <= exit);
    }
    return crossed;
  }

  HWY_INLINE Mask8 round_holds(const Vec8& point) const {
    Vec8 p = box.axes.local(point) - box.middle;
    p.z = kind == Kind::cylinder ? Float8(0.0F) : max(abs(p.z) - half_length, 0.0F);
    return dot(p, p) <= radius_square;
  }

  /// Tests the point of the line that is nearest to the axis.
  HWY_INLINE Mask8 round_is_crossed_by(const LineSet::Pack& lines) const {
    const Vec8 p = box.axes.local(lines.middle) - box.middle, d = box.axes.local(lines.direction);
    const Float8 reach = lines.reach;
    const Float8 nearest = -(p.x * d.x + p.y * d.y) / max(d.x * d.x + d.y * d.y, least_sine_square);
    if (kind == Kind::cylinder) {
      const Float8 inverse = inverse_of(d.z), middle = -p.z * inverse,
                   half = abs(inverse) * half_length;
      const Vec8 q = p + d * within(nearest, max(middle - half, -reach), min(middle + half, reach));
      return q.x * q.x + q.y * q.y <= radius_square;
    }
    const Float8 height = within(p.z + d.z * nearest, -half_length, half_length);
    Vec8 q = p + d * within(height * d.z - dot(p, d), -reach, reach);
    q.z = max(abs(q.z) - half_length, 0.0F);
    return dot(q, q) <= radius_square;
  }
};

HWY_INLINE LaneSet lanes_in_use(std::size_t pack, std::size_t set_size) {
  return LaneSet::first(static_cast<int>(std::min<std::size_t>(set_size - pack * width, width)));
}

Subset find_points(const PointSet& points, const Fit& fit) {
  const Fit8 part(fit);
  const auto packs = points.packs();
  Subset found(points.size());
  for (std::size_t pack = 0; pack < packs.size(); ++pack) {
    found.add_pack(pack, lanes_of(part.holds(packs[pack])) & lanes_in_use(pack, points.size()));
  }
  return found;
}

PointSet find_rest(const PointSet& points, const Fit& fit, const baking::HalfSpace& cut) {
  const Fit8 part(fit);
  const Vec8 normal(cut.normal);
  const auto packs = points.packs();
  PointSet rest;
  rest.reserve(points.size());
  for (std::size_t pack = 0; pack < packs.size(); ++pack) {
    const Mask8 held = part.holds(packs[pack]) & (dot(normal, packs[pack]) <= splat(cut.offset));
    const LaneSet outside = lanes_in_use(pack, points.size()) - lanes_of(held);
    if (outside == LaneSet::first(width)) {
      rest.add_eight(packs[pack]);
    } else {
      for (const int lane : outside) rest.add(packs[pack].get(lane));
    }
  }
  return rest;
}

Subset find_lines(const LineSet& lines, const Fit& fit) {
  const Fit8 part(fit);
  const auto packs = lines.packs();
  Subset found(lines.size());
  for (std::size_t pack = 0; pack < packs.size(); ++pack) {
    found.add_pack(pack,
                   lanes_of(part.is_crossed_by(packs[pack])) & lanes_in_use(pack, lines.size()));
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

HWY_INLINE double sum_of(Float8 lanes) {
  const Floats sums = stored(lanes);
  return std::accumulate(sums.begin(), sums.end(), 0.0);
}

double weigh_lines(const LineSet& lines, const Fit& first, const Fit& second) {
  const Fit8 a(first), b(second);
  const bool has_second = !second.empty();
  Float8 sum = 0.0F;
  for (const LineSet::Pack& pack : lines.packs()) {
    Mask8 crossed = a.is_crossed_by(pack);
    if (has_second) crossed = crossed | b.is_crossed_by(pack);
    sum = sum + select(crossed, pack.weight, 0.0F);
  }
  return sum_of(sum);
}

struct Along {
  Vec8 direction;
  HWY_INLINE Float8 operator()(const Vec8& point) const { return dot(point, direction); }
};

struct AwayFrom {
  Vec8 center, axis;
  HWY_INLINE Float8 operator()(const Vec8& point) const {
    const Vec8 offset = point - center, across = offset - axis * dot(offset, axis);
    return dot(across, across);
  }
};

template <class Measure>
HWY_INLINE Float8 greatest_of(const PointSet& points, const Measure& measure) {
  Float8 greatest = -infinity;
  for (const Vectors& pack : points.packs()) greatest = max(greatest, measure(pack));
  return greatest_lane(greatest);
}

template <class Measure>
HWY_INLINE Vec3 point_of_greatest(const PointSet& points, const Measure& measure) {
  const Float8 greatest = greatest_of(points, measure);
  for (const Vectors& pack : points.packs()) {
    if (const LaneSet lanes = lanes_of(measure(pack) >= greatest)) return pack.get(*lanes);
  }
  return points[0];
}

double find_support(const PointSet& points, const Double3& direction) {
  return stored(greatest_of(points, Along{direction}))[0];
}

Vec3 find_along(const PointSet& points, const Double3& direction) {
  return point_of_greatest(points, Along{direction});
}

Vec3 find_away(const PointSet& points, const Double3& center, const Double3& axis) {
  return point_of_greatest(points, AwayFrom{center, axis});
}

std::array<double, 2> find_capsule_ends(const PointSet& points, const Double3& center,
                                        const Double3& axis, double radius) {
  const AwayFrom across{center, axis};
  Float8 low = infinity, high = -infinity;
  for (const Vectors& pack : points.packs()) {
    const Float8 along = dot(Vec8(pack) - across.center, across.axis);
    const Float8 room = sqrt(max(splat(radius * radius) - across(pack), 0.0F));
    low = min(low, along + room);
    high = max(high, along - room);
  }
  return {stored(least_lane(low))[0], stored(greatest_lane(high))[0]};
}

}  // namespace
}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nestbox::detail {

HWY_EXPORT(find_points);
HWY_EXPORT(find_rest);
HWY_EXPORT(find_lines);
HWY_EXPORT(bound_rest);
HWY_EXPORT(weigh_lines);
HWY_EXPORT(find_support);
HWY_EXPORT(find_along);
HWY_EXPORT(find_away);
HWY_EXPORT(find_capsule_ends);

baking::Subset baking::points_in(const PointSet& points, const Fit& fit) {
  return HWY_DYNAMIC_DISPATCH(find_points)(points, fit);
}

baking::PointSet baking::points_outside(const PointSet& points, const Fit& fit,
                                        const HalfSpace& cut) {
  return HWY_DYNAMIC_DISPATCH(find_rest)(points, fit, cut);
}

baking::Subset baking::lines_through(const LineSet& lines, const Fit& fit) {
  Subset found = HWY_DYNAMIC_DISPATCH(find_lines)(lines, fit);
  if (fit.symmetry.has_twin()) found |= HWY_DYNAMIC_DISPATCH(find_lines)(lines, fit.mirrored());
  return found;
}

baking::FitBox baking::bounding_box_of_rest(const PointSet& points, const FitBox& other,
                                            const Matrix& axes) {
  return HWY_DYNAMIC_DISPATCH(bound_rest)(points, other, axes);
}

double baking::weight_through(const LineSet& lines, const Fit& first, const Fit& second) {
  if (!first.symmetry.has_twin() && !second.symmetry.has_twin()) {
    return HWY_DYNAMIC_DISPATCH(weigh_lines)(lines, first, second);
  }
  Subset crossed = lines_through(lines, first);
  if (!second.empty()) crossed |= lines_through(lines, second);
  double sum = 0;
  crossed.for_each([&](std::size_t line) { sum += lines.weight(line); });
  return sum;
}

double baking::support_along(const PointSet& points, const Double3& direction) {
  return HWY_DYNAMIC_DISPATCH(find_support)(points, direction);
}

Vec3 baking::farthest_along(const PointSet& points, const Double3& direction) {
  return HWY_DYNAMIC_DISPATCH(find_along)(points, direction);
}

Vec3 baking::farthest_from(const PointSet& points, const Double3& center, const Double3& axis) {
  return HWY_DYNAMIC_DISPATCH(find_away)(points, center, axis);
}

std::array<double, 2> baking::capsule_ends(const PointSet& points, const Double3& center,
                                           const Double3& axis, double radius) {
  return HWY_DYNAMIC_DISPATCH(find_capsule_ends)(points, center, axis, radius);
}

}  // namespace nestbox::detail
#endif
