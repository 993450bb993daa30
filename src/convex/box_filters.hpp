// Floating-point filters for a box: they settle in float what is not a close call, and say so when
// it is. For invalid input, their answer means nothing.
#pragma once

#include <bit>
#include <nestbox/primitives.hpp>

#include "math/float4.hpp"
#include "math/tolerances.hpp"

namespace nestbox::detail {

enum class Verdict { no, yes, unsure };

/// In x, y and z.
inline bool is_in_range(Float4 v) {
  return ((float_range < v) & (v < 1 / float_range) & xyz_lanes) == xyz_lanes;
}

/// Takes the world's vectors to a box's axes, by a quaternion that is not normalized.
struct IntoBox {
  Float4 quaternion, square = sum4(quaternion * quaternion);

  explicit IntoBox(const Box& box) : quaternion(to_float4(box.rotation)) {}

  [[nodiscard]] Float4 operator()(Float4 v) const {
    const Float4 across = cross(v, quaternion);
    return v + (cross(across, quaternion) + across * spread<3>(quaternion)) * (2 / square);
  }
};

/// The 15 axes of Gottschalk, Lin and Manocha (1996), as five vectors.
inline Verdict boxes_overlap(const Box& a, const Box& b) {
  const Float4 offset(Double3(a.center) - b.center), half_a = to_float4(a.half_size),
                                                     half_b = to_float4(b.half_size);
  const Float4 extent = sum3(half_a + half_b), distance = sum3(abs(offset));
  const IntoBox into_a(a), into_b(b);
  if (!is_in_range(extent) || !is_in_range(into_a.square) || !is_in_range(into_b.square))
    return Verdict::unsure;
  if ((2 * extent < distance) & 1) return Verdict::no;
  const Float4 band = (extent + distance) * float_sure_gap;

  // The columns of a's rotation in b's frame, and its rows.
  const Float4 p = into_a.quaternion, q = into_b.quaternion;
  const Float4 v = p * spread<3>(q) - q * spread<3>(p) + cross(p, q), w = sum4(p * q);
  const Float4 twice = v * (2 / (into_a.square * into_b.square));
  const Float4 squares = v * twice, products = yzx(v) * zxy(twice), skew = twice * w;
  const Float4 diagonal = 1 - yzx(squares) - zxy(squares), ahead = zxy(products + skew),
               behind = yzx(products - skew);
  // Lane i of these is row i of column i, row i + 1 of it, and row i + 2 of it.
  const Float4 size = abs(diagonal), size_ahead = abs(ahead), size_behind = abs(behind);

  const Float4 t = into_b(offset), t_ahead = yzx(t), t_behind = zxy(t);
  const Float4 b_ahead = yzx(half_b), b_behind = zxy(half_b), a_ahead = yzx(half_a),
               a_behind = zxy(half_a);
  const Float4 bounds_of_a = size * half_a + zxy(size_ahead * half_a) + yzx(size_behind * half_a);
  const Float4 faces_of_b = abs(t) - half_b - bounds_of_a;
  const Float4 faces_of_a = abs(diagonal * t + ahead * t_ahead + behind * t_behind) - half_a -
                            (size * half_b + size_ahead * b_ahead + size_behind * b_behind);
  // Edge i of a, crossed with edge i, i + 1 and i + 2 of b.
  const Float4 same = abs(t_ahead * behind - t_behind * ahead) -
                      (b_ahead * size_behind + b_behind * size_ahead) -
                      (a_ahead * zxy(size_ahead) + a_behind * yzx(size_behind));
  const Float4 next = abs(t_behind * diagonal - t * behind) -
                      (b_behind * size + half_b * size_behind) -
                      (a_ahead * zxy(size_behind) + a_behind * yzx(size));
  const Float4 last = abs(t * ahead - t_ahead * diagonal) - (half_b * size_ahead + b_ahead * size) -
                      (a_ahead * zxy(size) + a_behind * yzx(size_ahead));

  const Float4 gaps = max(max(max(faces_of_a, faces_of_b), same), max(next, last));
  const bool is_apart = ((band < gaps) & xyz_lanes) != 0,
             is_deep = ((gaps < 0 - band) & xyz_lanes) == xyz_lanes;
  // One branch for both sure answers, since which of them it is cannot be predicted.
  if (is_apart != is_deep) [[likely]]
    return static_cast<Verdict>(is_deep);
  // Parallel edges give an axis of no length, which shows no depth. Then try the middle of what b
  // shares with a's bounds: a point that is well inside both settles it.
  const Float4 middle = 0.5F * (max(t - bounds_of_a, 0 - half_b) + min(t + bounds_of_a, half_b));
  const Float4 from_a = middle - t;
  const Float4 in_a = abs(diagonal * from_a + ahead * yzx(from_a) + behind * zxy(from_a)) - half_a;
  const bool is_common = ((max(in_a, abs(middle) - half_b) < 0 - band) & xyz_lanes) == xyz_lanes;
  return is_common ? Verdict::yes : Verdict::unsure;
}

/// The slab test of the line offset + t * path, for t from 0, against a box grown by `radius`.
struct FaceEntry {
  /// `yes` if it starts outside and enters by one face, clear of the rim that the radius rounds,
  /// and stays under that face for `depth` more.
  Verdict verdict = Verdict::unsure;
  int axis = 0;  // Of that face.

  FaceEntry(const Double3& offset, const Double3& path, const Box& box, double radius,
            double depth) {
    const Float4 start(offset), step(path), half_size = to_float4(box.half_size),
                                            rim = static_cast<float>(radius);
    const Float4 scale = sum3(abs(start) + half_size) + rim, speeds = sum3(abs(step));
    const IntoBox into_box(box);
    if (!is_in_range(scale) || !is_in_range(speeds) || !is_in_range(into_box.square)) return;

    const Float4 band = scale * float_sure_gap, grown = half_size + rim + band;
    const Float4 direction = into_box(step), speed = abs(direction);
    const Float4 inverse = 1 / max(speed, least_speed),
                 ahead = 0 - flipped(into_box(start), direction);
    const Float4 entries = (ahead - grown) * inverse, enter = max3(entries);
    if ((min3((ahead + grown) * inverse) < max(enter, 0)) & 1) {
      verdict = Verdict::no;
      return;
    }
    // From then until it has surely entered, it is well within the other two slabs.
    const Float4 entered = max3((ahead - grown + 2 * band + static_cast<float>(depth)) * inverse);
    const Float4 sideways = max(abs(ahead - speed * enter), abs(ahead - speed * entered)) + band;
    const unsigned face = (enter <= entries) & xyz_lanes,
                   within = (sideways < half_size) & xyz_lanes;
    axis = std::countr_zero(face);
    if ((face | within) == xyz_lanes && (face & (face - 1)) == 0 && enter.first() > 0)
      verdict = Verdict::yes;
  }
};

}  // namespace nestbox::detail
