// The support function of a polytope, and its inside test.
#include <limits>

#include "convex/polytope.hpp"

#define HWY_TARGET_INCLUDE "convex/polytope_kernels.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each SIMD target.

#include "convex/polytope-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {
namespace {

/// Float finds the vertices that may be the farthest, mostly one, and double decides among those.
SIMD_FLATTEN std::uint32_t find_farthest(const Polytope& polytope, const Double3& direction) {
  Double3 up = direction;
  double size = l1_norm(up);
  if (!(size > least_speed && size < 1 / least_speed)) [[unlikely]] {
    if (!(size > 0)) return 0;
    up = up / size, size = 1;
  }
  const Vec8 rough = up;
  const auto heights = [&](const Vectors& eight) SIMD_LAMBDA {
    return fused(eight[0], rough.x, fused(eight[1], rough.y, eight[2] * rough.z));
  };
  const std::span<const Vectors> groups = polytope.rough_vertices;
  Float8 top = -infinity;
  for (const Vectors& eight : groups) top = max(top, heights(eight));
  const Float8 floor = greatest_lane(top) - splat(culling_pad * size);

  constexpr std::size_t groups_per_word = 64 / width;
  std::size_t best = 0;
  double most = -std::numeric_limits<double>::infinity();
  for (std::size_t first = 0; first < groups.size(); first += groups_per_word) {
    std::uint64_t high = 0;
    for (std::size_t i = std::min(first + groups_per_word, groups.size()); i-- > first;)
      high = high << width | lanes_of(heights(groups[i]) >= floor).bits;
    for (; high != 0; high &= high - 1) {
      const std::size_t index =
          std::min(first * width + std::countr_zero(high), polytope.vertices.size() - 1);
      const double height = dot(polytope.vertices[index], up);
      best = height > most ? index : best, most = std::max(most, height);
    }
  }
  return static_cast<std::uint32_t>(best);
}

SIMD_FLATTEN bool test_point(const Polytope& polytope, const Double3& point,
                             const Double3& margin) {
  return polytope_holds(polytope, point, margin);
}

}  // namespace
}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nestbox::detail {

HWY_EXPORT(find_farthest);
HWY_EXPORT(test_point);

std::uint32_t Polytope::farthest(const Double3& direction) const {
  return HWY_DYNAMIC_DISPATCH(find_farthest)(*this, direction);
}

bool Polytope::holds(const Double3& point, const Double3& margin) const {
  return HWY_DYNAMIC_DISPATCH(test_point)(*this, point, margin);
}

}  // namespace nestbox::detail
#endif
