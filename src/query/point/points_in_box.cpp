// Float settles all points but the few in a thin shell around the faces, which go to double.
#include "query/point/points_in_box.hpp"

#include <array>
#include <bit>
#include <cstring>

#define HWY_TARGET_INCLUDE "query/point/points_in_box.cpp"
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

SIMD_INLINE Vec8 load_points(const Vec3* points) {
  const auto* floats = reinterpret_cast<const float*>(points);
  Vec8 v;
#if HWY_TARGET == HWY_AVX2
  // Five shuffles, where Highway's way takes eleven.
  const __m256 middle = _mm256_loadu_ps(floats + 8);
  const __m256 xyzx = _mm256_blend_ps(_mm256_loadu_ps(floats), middle, 0xf0);
  const __m256 yzxy =
      _mm256_blend_ps(_mm256_loadu_ps(floats + 4), _mm256_loadu_ps(floats + 12), 0xf0);
  const __m256 zxyz = _mm256_blend_ps(middle, _mm256_loadu_ps(floats + 16), 0xf0);
  const __m256 xyxy = _mm256_shuffle_ps(yzxy, zxyz, _MM_SHUFFLE(2, 1, 3, 2));
  const __m256 yzyz = _mm256_shuffle_ps(xyzx, yzxy, _MM_SHUFFLE(1, 0, 2, 1));
  v.x.in[0].raw = _mm256_shuffle_ps(xyzx, xyxy, _MM_SHUFFLE(2, 0, 3, 0));
  v.y.in[0].raw = _mm256_shuffle_ps(yzyz, xyxy, _MM_SHUFFLE(3, 1, 2, 0));
  v.z.in[0].raw = _mm256_shuffle_ps(yzyz, zxyz, _MM_SHUFFLE(3, 0, 3, 1));
#else
  NESTBOX_EACH_REGISTER(hn::LoadInterleaved3(Tag(), floats + 3 * i * lanes_per_register, v.x.in[i],
                                             v.y.in[i], v.z.in[i]));
#endif
  return v;
}

/// Sizes as the bits of floats. These order as the floats do, with NaN largest on every target.
struct Sizes {
  using SizeTag = hn::RebindToSigned<Tag>;
  hn::Vec<SizeTag> in[registers];

  SIMD_INLINE explicit Sizes(Float8 value) {
    NESTBOX_EACH_REGISTER(in[i] = hn::BitCast(SizeTag(), hn::Abs(value.in[i])));
  }
};

SIMD_INLINE Sizes larger(Sizes a, const Sizes& b) {
  NESTBOX_EACH_REGISTER(a.in[i] = hn::Max(a.in[i], b.in[i]));
  return a;
}

SIMD_INLINE LaneSet below(const Sizes& a, const Sizes& b) {
  Mask8 mask;
  NESTBOX_EACH_REGISTER(mask.in[i] = hn::RebindMask(Tag(), hn::Lt(a.in[i], b.in[i])));
  return lanes_of(mask);
}

/// One coordinate of the map that takes the outside of the shell to the cube from -1 to 1.
struct Coordinate {
  Vec8 row;
  Float8 offset;
  double inner;  // Where the shell's inside lands.

  SIMD_INLINE Coordinate(const PaddedBox& box, int axis) {
    const Double3 reach = abs(box.center) + aligned_half_size(box.half_edges());
    const double error = culling_pad * dot(abs(box.axes[axis]), reach) + 1e-30;
    const double scale = 1 / (box.half_size[axis] + error);
    row = box.axes[axis] * scale;
    offset = splat(-dot(box.axes[axis], box.center) * scale);
    inner = std::max(0.0, (box.half_size[axis] - error) * scale);
  }

  [[nodiscard]] SIMD_INLINE Float8 of(const Vec8& p) const {
    return fused(p.x, row.x, fused(p.y, row.y, fused(p.z, row.z, offset)));
  }
};

struct Shell {
  Coordinate x, y, z;
  Sizes inner{splat(std::min({x.inner, y.inner, z.inner}))}, outer{1};

  [[nodiscard]] SIMD_INLINE Sizes measure(const Vec8& p) const {
    return larger(larger(Sizes(x.of(p)), Sizes(y.of(p))), Sizes(z.of(p)));
  }
  [[nodiscard]] SIMD_INLINE LaneSet holds(const Sizes& sizes) const {
    return below(sizes, outer) - below(sizes, inner);
  }
};

constexpr std::size_t chunk = 16384;

struct Marked {
  std::size_t count = 0;
  // Where the groups start that have a point in the shell.
  std::span<const std::uint16_t> doubtful;
};

constexpr std::size_t stride = 2 * width;

// mark_surely_in marks the points that are surely in. They come in whole strides, a chunk at most.
#if HWY_TARGET == HWY_AVX3_DL
using WideFloat = hn::Vec512<float>;
using WideInt = hn::Vec512<std::int32_t>;
constexpr hn::Full512<float> wide_floats;
constexpr hn::Full512<std::int32_t> wide_ints;

/// Takes one coordinate of sixteen points out of the three registers that hold them.
struct Pick {
  WideInt index;
  __mmask16 is_in_last;

  SIMD_INLINE explicit Pick(int axis)
      : index(hn::Iota(wide_ints, 0) * hn::Set(wide_ints, 3) + hn::Set(wide_ints, axis)),
        is_in_last(hn::Gt(index, hn::Set(wide_ints, 31)).raw) {}

  [[nodiscard]] SIMD_INLINE WideFloat from(const float* floats) const {
    const __m512 early =
        _mm512_permutex2var_ps(_mm512_loadu_ps(floats), index.raw, _mm512_loadu_ps(floats + 16));
    return {_mm512_mask_permutexvar_ps(early, is_in_last, index.raw, _mm512_loadu_ps(floats + 32))};
  }
};

struct WideCoordinate {
  WideFloat row_x, row_y, row_z, offset;

  SIMD_INLINE explicit WideCoordinate(const Coordinate& c)
      : row_x(wide(c.row.x)), row_y(wide(c.row.y)), row_z(wide(c.row.z)), offset(wide(c.offset)) {}

  static SIMD_INLINE WideFloat wide(Float8 same) {
    return hn::Set(wide_floats, hn::GetLane(same.in[0]));
  }

  [[nodiscard]] SIMD_INLINE WideInt size_of(WideFloat x, WideFloat y, WideFloat z) const {
    return hn::BitCast(
        wide_ints,
        hn::Abs(hn::MulAdd(x, row_x, hn::MulAdd(y, row_y, hn::MulAdd(z, row_z, offset)))));
  }
};

HWY_NOINLINE SIMD_FLATTEN Marked mark_surely_in(const Shell& shell, std::span<const Vec3> points,
                                                std::uint8_t* HWY_RESTRICT inside,
                                                std::uint16_t* HWY_RESTRICT doubtful) {
  const Pick xs(0), ys(1), zs(2);
  const WideCoordinate u(shell.x), v(shell.y), w(shell.z);
  const WideInt inner = hn::Set(wide_ints, hn::GetLane(shell.inner.in[0])),
                outer = hn::Set(wide_ints, hn::GetLane(shell.outer.in[0]));
  const __m128i ones = _mm_set1_epi8(1);
  std::size_t count = 0, doubts = 0;
  for (std::size_t done = 0; done != points.size(); done += stride) {
    const auto* floats = reinterpret_cast<const float*>(&points[done]);
    const WideFloat x = xs.from(floats), y = ys.from(floats), z = zs.from(floats);
    const WideInt sizes =
        hn::Max(hn::Max(u.size_of(x, y, z), v.size_of(x, y, z)), w.size_of(x, y, z));
    const __mmask16 bits = hn::Lt(sizes, inner).raw;
    if (bits != hn::Lt(sizes, outer).raw) [[unlikely]] {
      doubtful[doubts++] = static_cast<std::uint16_t>(done);
      doubtful[doubts++] = static_cast<std::uint16_t>(done + width);
    }
    _mm_storeu_si128(reinterpret_cast<__m128i*>(inside + done), _mm_maskz_mov_epi8(bits, ones));
    count += std::popcount(bits);
  }
  return {count, {doubtful, doubts}};
}
#else
HWY_NOINLINE SIMD_FLATTEN Marked mark_surely_in(const Shell& shell, std::span<const Vec3> points,
                                                std::uint8_t* HWY_RESTRICT inside,
                                                std::uint16_t* HWY_RESTRICT doubtful) {
  std::size_t count = 0, done = 0, doubts = 0;
  const auto mark = [&](const Sizes& sizes) {
    const unsigned bits = below(sizes, shell.inner).bits;
    if (bits != below(sizes, shell.outer).bits) [[unlikely]]
      doubtful[doubts++] = static_cast<std::uint16_t>(done);
    std::memcpy(inside + done, &flags_of[bits], width);
    done += width, count += std::popcount(bits);
  };

  // Three groups are in flight, each a step behind the last, so that no step waits for another.
  Sizes sizes = shell.measure(load_points(points.data()));
  Vec8 next = load_points(&points[width]);
#pragma GCC unroll 4
  for (std::size_t ahead = 2 * width; ahead != points.size(); ahead += width) {
    const Sizes next_sizes = shell.measure(next);
    next = load_points(&points[ahead]);
    mark(sizes);
    sizes = next_sizes;
  }
  mark(sizes);
  mark(shell.measure(next));
  return {count, {doubtful, doubts}};
}
#endif

std::size_t test_points(const PaddedBox& box, std::span<const Vec3> points, std::uint8_t* inside) {
  std::array<std::uint16_t, chunk / width> doubtful;
  const Shell shell{{box, 0}, {box, 1}, {box, 2}};
  std::size_t count = 0, done = 0;
  const auto decide = [&](std::size_t i) { count += inside[i] = box.holds(points[i]); };

  // Loads that straddle no cache line are quicker, and steps of 12 bytes meet every offset.
  constexpr std::size_t alignment = HWY_TARGET == HWY_AVX3_DL ? 64 : 32;
  while (done < points.size() && reinterpret_cast<std::uintptr_t>(&points[done]) % alignment != 0)
    decide(done++);
  while (points.size() - done >= stride) {
    const std::size_t size = std::min(chunk, (points.size() - done) / stride * stride);
    const Marked marked =
        mark_surely_in(shell, points.subspan(done, size), inside + done, doubtful.data());
    count += marked.count;
    for (const std::size_t start : marked.doubtful) {
      const std::size_t i = done + start;
      for (const int lane : shell.holds(shell.measure(load_points(&points[i])))) decide(i + lane);
    }
    done += size;
  }
  for (; done < points.size(); ++done) decide(done);
  return count;
}

}  // namespace
}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nestbox::detail {

HWY_EXPORT(test_points);

std::size_t test_packed_points(const PaddedBox& box, std::span<const Vec3> points,
                               std::uint8_t* inside) {
  return HWY_DYNAMIC_DISPATCH(test_points)(box, points, inside);
}

}  // namespace nestbox::detail
#endif
