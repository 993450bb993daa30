#include "query/points_in_box.hpp"

#include <array>
#include <bit>
#include <cstring>

#define HWY_TARGET_INCLUDE "query/points_in_box.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each SIMD target.

#include "math/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {
namespace {

/// For each set of lanes, eight bytes of 0 or 1.
constexpr auto flags_of = [] {
  std::array<std::array<std::uint8_t, width>, 1 << width> table{};
  for (unsigned bits = 0; bits < table.size(); ++bits) {
    for (int lane = 0; lane < width; ++lane) table[bits][lane] = bits >> lane & 1;
  }
  return table;
}();

HWY_INLINE Vec8 load_points(const Vec3* points) {
  Vec8 v;
  for (int i = 0; i < registers; ++i) {
    hn::LoadInterleaved3(Tag(), &points[i * lanes_per_register].x, v.x.in[i], v.y.in[i], v.z.in[i]);
  }
  return v;
}

std::size_t test_eight_at_a_time(const BoxTest& box, const Vec3& center,
                                 std::span<const Vec3> points, std::uint8_t* inside) {
  const Vec8 middle = center, rows[] = {box.rows[0], box.rows[1], box.rows[2]};
  const auto test = [&](const Vec3* eight) {
    const Vec8 p = load_points(eight) - middle;
    return lanes_of((abs(dot(rows[0], p)) <= 1) & (abs(dot(rows[1], p)) <= 1) &
                    (abs(dot(rows[2], p)) <= 1));
  };

  std::size_t count = 0, done = 0;
  for (; done + width <= points.size(); done += width) {
    const LaneSet lanes = test(&points[done]);
    std::memcpy(inside + done, &flags_of[lanes.bits], width);
    count += std::popcount(lanes.bits);
  }
  if (const std::size_t left = points.size() - done; left > 0) {
    std::array<Vec3, width> last;
    std::copy_n(&points[done], left, last.begin());
    const LaneSet lanes = test(last.data()) & LaneSet::first(static_cast<int>(left));
    std::memcpy(inside + done, &flags_of[lanes.bits], left);
    count += std::popcount(lanes.bits);
  }
  return count;
}

}  // namespace
}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nestbox::detail {

HWY_EXPORT(test_eight_at_a_time);

std::size_t test_offsets(const BoxTest& box, const Vec3& center, std::span<const Vec3> points,
                         std::uint8_t* inside) {
  return HWY_DYNAMIC_DISPATCH(test_eight_at_a_time)(box, center, points, inside);
}

}  // namespace nestbox::detail
#endif
