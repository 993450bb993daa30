#include "query/containment.hpp"

#include "convex/separation.hpp"
#include "model/inside.hpp"
#include "query/midphase/candidates.hpp"
#include "query/midphase/sphere_mesh.hpp"

namespace nestbox::detail {
namespace {

bool sphere_meets_part(const Posed& shape, const Double3& center, double radius) {
  if (shape.kind == Posed::Kind::mesh_model) {
    return sphere_meets_triangle(*shape.model, shape.scale, shape.to_model(center), radius,
                                 Margin::none);
  }
  Posed sphere{Point{}};
  sphere.size = sphere.reach = sphere.radius = radius;
  const Pair pair{sphere, shape, {}, center};
  return find_touching(pair, [&](Candidate candidate) {
    return distance_between(pair.convex_a(candidate), pair.convex_b(candidate)).gap <= 0;
  });
}

/// The anchors that are within `half_size` of the origin, once mapped.
LaneSet anchors_within(const Anchors& anchors, const std::array<Vec3, 3>& rows, const Vec3& shift,
                       const Vec3& half_size) {
  const Floats &x = anchors.points[0], &y = anchors.points[1], &z = anchors.points[2];
  static constexpr std::array<unsigned, width> bit{1, 2, 4, 8, 16, 32, 64, 128};
  unsigned bits = 0;
  for (int lane = 0; lane < width; ++lane) {
    const auto beyond = [&](const Vec3& row, float offset, float half) {
      return unsigned{std::abs(row.x * x[lane] + row.y * y[lane] + row.z * z[lane] + offset) >
                      half};
    };
    bits |= bit[lane] &
            ((beyond(rows[0], shift.x, half_size.x) | beyond(rows[1], shift.y, half_size.y) |
              beyond(rows[2], shift.z, half_size.z)) -
             1);
  }
  return LaneSet{bits} & anchors.used;
}

/// A part of `inner` with a point inside `outer`, and that point in the outer's frame.
std::optional<std::pair<PartSlot, Double3>> inner_point(const Posed& inner, const Matrix& rotation,
                                                        const Double3& offset, const Posed& outer,
                                                        double depth) {
  if (inner.model == nullptr) {
    if (!is_deep_inside(outer, offset, depth)) return std::nullopt;
    return {{0, offset}};
  }
  const Matrix rows = transposed(scaled(rotation, inner.scale));
  const double pad = culling_pad * (inner.reach + outer.reach);
  const Vec3 shift = to_vec3(offset - outer.middle());
  const Vec3 half_size =
      to_vec3(times(outer.model->half_size, abs(outer.scale)) + Double3{pad, pad, pad});
  const std::array float_rows{to_vec3(rows[0]), to_vec3(rows[1]), to_vec3(rows[2])};
  for (const Anchors& anchors : inner.model->anchors) {
    for (const int lane : anchors_within(anchors, float_rows, shift, half_size)) {
      const Double3 point = rotation * inner.convex(anchors.slots[lane]).center() + offset;
      if (is_deep_inside(outer, point, depth)) return {{anchors.slots[lane], point}};
    }
  }
  return std::nullopt;
}

}  // namespace

bool is_deep_inside(const Posed& mesh, const Double3& point, double depth) {
  return encloses(*mesh.model, mesh.to_model(point)) &&
         (depth == 0 || !sphere_meets_part(mesh, point, depth));
}

bool is_clear(const Posed& shape, const Double3& center, double radius) {
  return !sphere_meets_part(shape, center, radius) &&
         !(shape.is_solid_mesh() && is_deep_inside(shape, center, 0));
}

std::optional<Contained> find_contained(const Pair& pair, double depth) {
  if (pair.b.is_solid_mesh()) {
    if (const auto found = inner_point(pair.a, pair.rotation, pair.offset, pair.b, depth)) {
      return Contained{found->second, {pair.a.part(found->first), no_part}};
    }
  }
  if (pair.a.is_solid_mesh()) {
    if (const auto found =
            inner_point(pair.b, transposed(pair.rotation), pair.to_a({}), pair.a, depth)) {
      return Contained{pair.from_a(found->second), {no_part, pair.b.part(found->first)}};
    }
  }
  return std::nullopt;
}

}  // namespace nestbox::detail
