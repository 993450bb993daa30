// One shape of a pair as the other sees it, in float, and the test of one box against eight.
#if defined(NESTBOX_QUERY_PAIR_VIEW_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTBOX_QUERY_PAIR_VIEW_INL
#undef NESTBOX_QUERY_PAIR_VIEW_INL
#else
#define NESTBOX_QUERY_PAIR_VIEW_INL
#endif

#include "query/pair/gauges-inl.hpp"
#include "query/pair/pair.hpp"
#include "query/pair/pieces-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {

/// Maps the frame of the guest to that of the host.
struct View {
  std::array<Vec3, 3> turn, turn_sizes;
  Vec3 offset;
  Vec3 host_path, guest_path;  // Of the guest relative to the host, in each one's frame.
  Vec3 host_scale, half_scale, half_stretch;

  SIMD_INLINE View(const Matrix& rotation, const Double3& position, const Double3& scale)
      : turn{to_vec3(rotation[0]), to_vec3(rotation[1]), to_vec3(rotation[2])},
        turn_sizes{sizes_of(turn[0]), sizes_of(turn[1]), sizes_of(turn[2])},
        offset(to_vec3(position)),
        host_scale(to_vec3(scale)),
        half_scale(host_scale * 0.5F),
        half_stretch(sizes_of(half_scale)) {}

  void set_path(const Matrix& rotation, const Double3& path) {
    host_path = to_vec3(path), guest_path = to_vec3(transposed_times(rotation, path));
  }

  static SIMD_INLINE Vec3 sizes_of(const Vec3& v) {
    return {std::abs(v.x), std::abs(v.y), std::abs(v.z)};
  }

  static SIMD_INLINE Vec8 apply(const std::array<Vec3, 3>& columns, const Vec8& v) {
    return Vec8(columns[0]) * v.x + Vec8(columns[1]) * v.y + Vec8(columns[2]) * v.z;
  }
  static SIMD_INLINE Vec8 apply_back(const std::array<Vec3, 3>& columns, const Vec8& v) {
    return {dot(columns[0], v), dot(columns[1], v), dot(columns[2], v)};
  }
  [[nodiscard]] SIMD_INLINE Vec8 place(const Vec8& point) const {
    return apply(turn, point) + offset;
  }

  /// Of the host's nodes.
  [[nodiscard]] SIMD_INLINE Aligned8 boxes(const Vec8& low, const Vec8& high) const {
    return {times(high + low, half_scale), times(high - low, half_stretch)};
  }

  /// Shows the six axes of the boxes' faces; those of their edges cost more than they save. Returns
  /// the way from the guest's center to each host's.
  template <class Gauge>
  SIMD_INLINE Vec8 gauge_boxes(Gauge& gauge, const Aligned8& guest, const Aligned8& hosts) const {
    const Vec8 between = hosts.center - place(guest.center);
    gauge.across(between, hosts.half_size + apply(turn_sizes, guest.half_size), host_path);
    gauge.across(apply_back(turn, between),
                 guest.half_size + apply_back(turn_sizes, hosts.half_size), guest_path);
    return between;
  }
};

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
