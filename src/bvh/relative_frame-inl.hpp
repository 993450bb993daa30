// The relative pose of two shapes, in float, and the test of one box against eight.
#if defined(NESTBOX_BVH_RELATIVE_FRAME_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTBOX_BVH_RELATIVE_FRAME_INL
#undef NESTBOX_BVH_RELATIVE_FRAME_INL
#else
#define NESTBOX_BVH_RELATIVE_FRAME_INL
#endif

#include "convex/axis_tests-inl.hpp"
#include "convex/cores-inl.hpp"
#include "math/matrix.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {

/// Maps the other shape's frame to a model's own.
struct RelativeFrame {
  std::array<Vec3, 3> rotation, abs_rotation;
  Vec3 offset;
  Vec3 own_path, other_path;  // The other's relative motion, in each one's frame.
  Vec3 scale, half_scale, half_stretch;

  SIMD_INLINE RelativeFrame(const Matrix& axes, const Double3& position, const Double3& own_scale)
      : rotation{to_vec3(axes[0]), to_vec3(axes[1]), to_vec3(axes[2])},
        abs_rotation{sizes_of(rotation[0]), sizes_of(rotation[1]), sizes_of(rotation[2])},
        offset(to_vec3(position)),
        scale(to_vec3(own_scale)),
        half_scale(scale * 0.5F),
        half_stretch(sizes_of(half_scale)) {}

  void set_path(const Matrix& axes, const Double3& path) {
    own_path = to_vec3(path), other_path = to_vec3(transposed_times(axes, path));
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
    return apply(rotation, point) + offset;
  }

  /// Scales boxes from model space.
  [[nodiscard]] SIMD_INLINE CenteredAabb8 boxes(const Vec8& low, const Vec8& high) const {
    return {times(high + low, half_scale), times(high - low, half_stretch)};
  }

  /// Tests the six axes of the boxes' faces; those of their edges cost more than they save. Returns
  /// the vectors from the other's center to each of the model's own.
  template <class AxisTest>
  SIMD_INLINE Vec8 test_boxes(AxisTest& sat, const CenteredAabb8& other,
                              const CenteredAabb8& own) const {
    const Vec8 between = own.center - place(other.center);
    sat.across(between, own.half_size + apply(abs_rotation, other.half_size), own_path);
    sat.across(apply_back(rotation, between),
               other.half_size + apply_back(abs_rotation, own.half_size), other_path);
    return between;
  }
};

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
