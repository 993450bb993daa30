#include "bvh/solid_angle.hpp"

#include <numbers>
#include <numeric>

#define HWY_TARGET_INCLUDE "bvh/solid_angle.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each SIMD target.

#include "bvh/leaf_view-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

/// atan2, to within 0.0003.
SIMD_INLINE Float8 angle_of(Float8 y, Float8 x) {
  const Float8 ratio = min(abs(x), abs(y)) / max(abs(x), abs(y), 1e-37F);
  const Float8 square = ratio * ratio;
  const Float8 low = ratio * (1 + square * (-0.3276F + square * (0.1593F - square * 0.0465F)));
  const Float8 acute = select(abs(y) > abs(x), pi / 2 - low, low);
  return copy_sign(select(x < 0, pi - acute, acute), y);
}

class SolidAngle {
 public:
  SIMD_INLINE SolidAngle(const TriangleBvh& tree, double radius, PartWeights weights,
                         std::span<const Dipoles> dipoles, const Double3& point)
      : point_(point),
        to_radii_(splat(1 / radius)),
        sum_(0),
        tree_(tree),
        weights_(weights),
        dipoles_(dipoles) {
    add(tree.root);
  }

  [[nodiscard]] float turns() const {
    const Floats sums = stored(sum_);
    return std::accumulate(sums.begin(), sums.end(), 0.0F) / (4 * pi);
  }

 private:
  /// A dipole stands for its triangles beyond this many of its radii.
  static constexpr float distant = 2;

  [[nodiscard]] SIMD_INLINE Vec8 seen(const Vectors& places) const {
    return (Vec8(places) - point_) * to_radii_;
  }

  [[nodiscard]] SIMD_INLINE Float8 weights_in(const LeafParts& parts) const {
    if (weights_.empty()) return 1;
    Floats weights{};
    for (int lane = 0; lane < width; ++lane) weights[lane] = weights_[parts[lane].index()];
    return weights;
  }

  void add(NodeRef ref) {
    if (ref.is_leaf()) {
      // The formula of Van Oosterom and Strackee.
      const TriangleLeaf& leaf = tree_.leaves[ref.index()];
      const Vec8 a = seen(leaf.base), b = swap_pairs(a), c = seen(leaf.apex);
      const Float8 to_a = length(a), to_b = length(b), to_c = length(c);
      const Float8 base =
          to_a * to_b * to_c + dot(a, b) * to_c + dot(b, c) * to_a + dot(c, a) * to_b;
      sum_ =
          sum_ + select(spare_mask(leaf.parts), 0,
                        2 * weights_in(leaf.parts) * angle_of(dot(a, cross(b - a, c - a)), base));
      return;
    }
    const Dipoles& dipoles = dipoles_[ref.index()];
    const Vec8 center = seen(dipoles.center);
    constexpr float least_distance = 1e-9F;  // Its cube can still be divided by.
    const Float8 distance = max(length(center), least_distance);
    const Mask8 is_distant = distance > max(distant * dipoles.radius, least_distance);
    sum_ =
        sum_ + select(is_distant, dot(center, dipoles.area) / (distance * distance * distance), 0);
    for (const int lane : ref.lanes() - lanes_of(is_distant)) {
      add(tree_.nodes[ref.index()].children[lane]);
    }
  }

  Vec8 point_;
  Float8 to_radii_, sum_;
  const TriangleBvh& tree_;
  PartWeights weights_;
  std::span<const Dipoles> dipoles_;
};

float sum_solid_angles(const TriangleBvh& tree, double radius, PartWeights weights,
                       std::span<const Dipoles> dipoles, const Double3& point) {
  return SolidAngle(tree, radius, weights, dipoles, point).turns();
}

}  // namespace
}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nestbox::detail {
namespace {

HWY_EXPORT(sum_solid_angles);

/// Sums over some triangles. Lengths are in model radii, so that areas stay in float's range.
struct Moments {
  Double3 area, weighted_center;
  double weight = 0;
};

Moments fit_moments(const TriangleBvh& tree, double radius, PartWeights weights, NodeRef ref,
                    std::span<Dipoles> dipoles) {
  Moments total;
  for (const int lane : ref.is_leaf() ? tree.leaves[ref.index()].parts.lanes() : ref.lanes()) {
    Moments part;
    if (ref.is_leaf()) {
      const Corners triangle = tree.leaves[ref.index()].triangle(lane);
      part.area = normal_of(triangle) * (0.5 / (radius * radius));
      if (!weights.empty()) part.area = part.area * weights[tree.part(slot_of(ref, lane))];
      part.weight = length(part.area) + tiny;
      part.weighted_center = centroid(triangle) * part.weight;
    } else {
      const Node& node = tree.nodes[ref.index()];
      part = fit_moments(tree, radius, weights, node.children[lane], dipoles);
      const Double3 center = part.weighted_center / part.weight;
      const Double3 to_corner = max(center - node.low().get(lane), node.high().get(lane) - center);
      Dipoles& own = dipoles[ref.index()];
      own.center.set(lane, to_vec3(center));
      own.area.set(lane, to_vec3(part.area));
      own.radius[lane] = static_cast<float>(length(to_corner) / radius);
    }
    total.area += part.area;
    total.weighted_center += part.weighted_center;
    total.weight += part.weight;
  }
  return total;
}

}  // namespace

void fit_dipoles(const TriangleBvh& tree, double radius, PartWeights weights,
                 std::span<Dipoles> dipoles) {
  fit_moments(tree, radius, weights, tree.root, dipoles);
}

float fast_winding_number(const TriangleBvh& tree, double radius, PartWeights weights,
                          std::span<const Dipoles> dipoles, const Double3& point) {
  return HWY_DYNAMIC_DISPATCH(sum_solid_angles)(tree, radius, weights, dipoles, point);
}

}  // namespace nestbox::detail
#endif
