#include "query/pair/enclosure.hpp"

#include "query/convex/separation.hpp"
#include "query/pair/ball.hpp"
#include "query/pair/candidates.hpp"
#include "query/point/inside.hpp"

namespace nestbox::detail {
namespace {

bool ball_meets_part(const Posed& shape, const Double3& center, double radius) {
  if (shape.kind == Posed::Kind::mesh_model) {
    return ball_meets_triangle(*shape.model, shape.scale, shape.to_model(center), radius,
                               Margin::none);
  }
  Posed ball{Point{}};
  ball.size = ball.reach = ball.radius = radius;
  const Pair pair{ball, shape, {}, center};
  return find_touching(pair, [&](Candidate candidate) {
    return distance_between(pair.piece_a(candidate), pair.piece_b(candidate)).gap <= 0;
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

/// A part of `guest` with a point inside `host`, and that point in the host's frame.
std::optional<std::pair<PartSlot, Double3>> guest_inside(const Posed& guest, const Matrix& turn,
                                                         const Double3& offset, const Posed& host,
                                                         double depth) {
  if (guest.model == nullptr) {
    if (!is_deep_inside(host, offset, depth)) return std::nullopt;
    return {{0, offset}};
  }
  const Matrix rows = transposed(scaled(turn, guest.scale));
  const double pad = culling_pad * (guest.reach + host.reach);
  const Vec3 shift = to_vec3(offset - host.middle());
  const Vec3 half_size =
      to_vec3(times(host.model->half_size, abs(host.scale)) + Double3{pad, pad, pad});
  const std::array float_rows{to_vec3(rows[0]), to_vec3(rows[1]), to_vec3(rows[2])};
  for (const Anchors& anchors : guest.model->anchors) {
    for (const int lane : anchors_within(anchors, float_rows, shift, half_size)) {
      const Double3 point = turn * guest.piece(anchors.slots[lane]).center() + offset;
      if (is_deep_inside(host, point, depth)) return {{anchors.slots[lane], point}};
    }
  }
  return std::nullopt;
}

}  // namespace

bool is_deep_inside(const Posed& mesh, const Double3& point, double depth) {
  return encloses(*mesh.model, mesh.to_model(point)) &&
         (depth == 0 || !ball_meets_part(mesh, point, depth));
}

bool is_clear(const Posed& shape, const Double3& center, double radius) {
  return !ball_meets_part(shape, center, radius) &&
         !(shape.is_solid_mesh() && is_deep_inside(shape, center, 0));
}

std::optional<Enclosed> find_enclosed(const Pair& pair, double depth) {
  if (pair.b.is_solid_mesh()) {
    if (const auto found = guest_inside(pair.a, pair.turn, pair.offset, pair.b, depth)) {
      return Enclosed{found->second, {pair.a.part(found->first), no_part}};
    }
  }
  if (pair.a.is_solid_mesh()) {
    if (const auto found =
            guest_inside(pair.b, transposed(pair.turn), pair.to_a({}), pair.a, depth)) {
      return Enclosed{pair.from_a(found->second), {no_part, pair.b.part(found->first)}};
    }
  }
  return std::nullopt;
}

}  // namespace nestbox::detail
