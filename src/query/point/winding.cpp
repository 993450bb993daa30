#include "query/point/winding.hpp"

#include <numbers>
#include <numeric>

#define HWY_TARGET_INCLUDE "query/point/winding.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each SIMD target.

#include "query/ray/ray_culling-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {
namespace {

/// +1 or -1 if the ray from the origin along +x passes through the triangle, by the way it faces.
/// An edge counts for one of its triangles exactly as it counts against the other, so a ray through
/// an edge or a corner is counted once.
int crossing(const Corners& triangle) {
  int turns = 0;
  double ahead = 0;
  for (int i = 0; i < 3; ++i) {
    const Double3 &a = triangle[i], &b = triangle[(i + 1) % 3];
    const double side = a.y * b.z - a.z * b.y;
    turns += int{a.z <= 0} & int{b.z > 0} & int{side > 0};
    turns -= int{b.z <= 0} & int{a.z > 0} & int{side < 0};
    ahead += side * triangle[(i + 2) % 3].x;
  }
  return ahead * turns > 0 ? turns : 0;
}

SIMD_FLATTEN float count_crossings(const ModelData& model, const Double3& point) {
  // A step aside, by less than counts as touching, takes the ray out of any face's plane.
  const Double3 origin = point + Double3{0, 0.3183098861, 0.1414213562} * model.tolerance();
  int count = 0;
  walk_along(model, model.triangle_leaves, {{origin, {1, 0, 0}}, model.reach}, infinity,
             [&](const TriangleLeaf& leaf, int lane) {
               const auto [a, b, c] = leaf.triangle(lane);
               count += crossing({a - origin, b - origin, c - origin});
               return false;
             });
  return static_cast<float>(count);
}

constexpr float pi = std::numbers::pi_v<float>;

/// atan2, to within 0.0003.
SIMD_INLINE Float8 angle_of(Float8 y, Float8 x) {
  const Float8 ratio = min(abs(x), abs(y)) / max(abs(x), abs(y), 1e-37F);
  const Float8 square = ratio * ratio;
  const Float8 low = ratio * (1 + square * (-0.3276F + square * (0.1593F - square * 0.0465F)));
  const Float8 acute = select(abs(y) > abs(x), pi / 2 - low, low);
  return copy_sign(select(x < 0, pi - acute, acute), y);
}

/// The sum of the solid angles of a mesh's triangles. Distant groups of them count as one flat
/// patch each (Barill and others 2018).
class SolidAngle {
 public:
  SIMD_INLINE SolidAngle(const ModelData& model, const Interior& interior, const Double3& point)
      : point_(point), to_radii_(splat(1 / model.radius)), sum_(0) {
    add(model, interior, model.tree.root);
  }

  [[nodiscard]] float turns() const {
    const Floats sums = stored(sum_);
    return std::accumulate(sums.begin(), sums.end(), 0.0F) / (4 * pi);
  }

 private:
  /// A patch stands for its triangles beyond this many of its radii.
  static constexpr float distant = 2;

  [[nodiscard]] SIMD_INLINE Vec8 seen(const Vectors& places) const {
    return (Vec8(places) - point_) * to_radii_;
  }

  void add(const ModelData& model, const Interior& interior, Ref ref) {
    if (ref.is_leaf()) {
      // The formula of Van Oosterom and Strackee.
      const auto& corners = model.triangle_leaves[ref.index()].corners;
      const Vec8 a = seen(corners[0]), b = seen(corners[1]), c = seen(corners[2]);
      const Float8 to_a = length(a), to_b = length(b), to_c = length(c);
      const Float8 base =
          to_a * to_b * to_c + dot(a, b) * to_c + dot(b, c) * to_a + dot(c, a) * to_b;
      sum_ = sum_ +
             select(first_lanes(ref.count()), 2 * angle_of(dot(a, cross(b - a, c - a)), base), 0);
      return;
    }
    const Patches& patches = interior.patches[ref.index()];
    const Vec8 center = seen(patches.center);
    const Float8 distance = length(center);
    const Mask8 is_distant = distance > max(distant * patches.radius, 1e-9F);
    sum_ =
        sum_ + select(is_distant, dot(center, patches.area) / (distance * distance * distance), 0);
    for (const int lane : ref.lanes() - lanes_of(is_distant)) {
      add(model, interior, model.tree.nodes[ref.index()].children[lane]);
    }
  }

  Vec8 point_;
  Float8 to_radii_, sum_;
};

float find_winding(const ModelData& model, const Interior& interior, const Double3& point) {
  return interior.closed ? count_crossings(model, point)
                         : SolidAngle(model, interior, point).turns();
}

}  // namespace
}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nestbox::detail {

HWY_EXPORT(find_winding);

float winding_number(const ModelData& model, const Interior& interior, const Double3& point) {
  return HWY_DYNAMIC_DISPATCH(find_winding)(model, interior, point);
}

}  // namespace nestbox::detail
#endif
