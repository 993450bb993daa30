#include "query/pair/touch.hpp"

#include "query/pair/candidates.hpp"
#include "query/pair/enclosure.hpp"
#include "query/point/inside.hpp"

namespace nestbox::detail {
namespace {

/// Where the faces of two meshes lie in each other's planes, no pair of triangles is deep, however
/// far the solids overlap. The middle of one, or a point just behind it, is then deep inside.
bool shares_volume(const Posed& guest, const Convex& triangle, const Matrix& turn,
                   const Double3& offset, const Posed& host, double depth) {
  if (!host.is_solid_mesh()) return false;
  const auto in_host = [&](const Double3& point) {
    return is_deep_inside(host, turn * point + offset, depth);
  };
  const Double3 middle = triangle.center();
  if (!guest.is_solid_mesh()) return in_host(middle);
  const Double3 step = unit_or(normal_of(triangle.corners), {}) * (3 * depth);
  return in_host(middle) || std::ranges::any_of(std::array{-step, step}, [&](const Double3& side) {
           return in_host(middle + side) && is_deep_inside(guest, middle + side, depth);
         });
}

bool meshes_share_volume(const Pair& pair, Slots slots, double depth) {
  return pair.a.kind == Posed::Kind::mesh_model &&
         (shares_volume(pair.a, pair.a.piece(slots.a), pair.turn, pair.offset, pair.b, depth) ||
          shares_volume(pair.b, pair.b.piece(slots.b), transposed(pair.turn), pair.to_a({}), pair.a,
                        depth));
}

/// A thin piece in the seam between two boxes is deep in neither, but has boxes on all sides.
bool is_in_seam(const Pair& pair, const Double3& point, double depth) {
  const bool in_b = pair.b.kind == Posed::Kind::box_model;
  const Posed& boxes = in_b ? pair.b : pair.a;
  if (boxes.kind != Posed::Kind::box_model) return false;
  const double step = 4 * (depth + boxes.model->tolerance() * largest(abs(boxes.scale)));
  const Convex around{.corners = {in_b ? point : pair.to_a(point)},
                      .spans = {{{step, 0, 0}, {0, step, 0}, {0, 0, step}}},
                      .span_count = 3};
  bool is_walled_in = true;
  around.each_vertex([&](const Double3& corner) {
    is_walled_in = is_walled_in && model_contains(*boxes.model, boxes.to_model(corner));
  });
  return is_walled_in;
}

}  // namespace

Skin::Skin(const Pair& pair) {
  const double thickness = pair.smaller().thickness();
  const double length = pair.smaller().size > 0
                            ? std::min(pair.larger().size, skin_length_limit * pair.smaller().size)
                            : pair.larger().size;
  depth = sweep_skin * thickness + touch_tolerance * length +
          64 * double_error * (pair.a.reach + pair.b.reach);
  margin = std::max(0.0, 2 * depth - thickness);
}

std::optional<double> touch_depth(const Pair& pair, const Skin& skin) {
  double deepest = 0;
  const bool overlaps = find_touching(pair, [&](Candidate candidate) {
    const Convex a = pair.piece_a(candidate), b = pair.piece_b(candidate);
    const Separation between = separation(a, b);
    deepest = std::max(deepest, skin.margin - between.gap);
    if (between.gap > skin.margin + pair.tolerance()) return false;
    return between.gap < -skin.depth || meshes_share_volume(pair, candidate, skin.depth) ||
           (skin.margin > 0 && is_in_seam(pair, touching_point(a, b, between.normal), skin.depth));
  });
  if (overlaps || find_enclosed(pair, skin.depth)) return std::nullopt;
  return deepest;
}

// Rests a small ball on the spot, on each side. Anything that rises beside the spot meets the ball.
bool is_exposed(const Pair& pair, const Convex& a, const Convex& b, const Double3& normal) {
  const double clearance = 2 * pair.tolerance() + touch_tolerance * (a.magnitude() + b.magnitude());
  const double radius = std::max(0.01 * pair.smaller().size, 64 * clearance);
  const Double3 on_b = touching_point(a, b, normal), lift = normal * (radius + clearance);
  const Double3 on_a = on_b + normal * gap_along(a, b, normal);
  return (pair.b.model == nullptr || is_clear(pair.b, on_b + lift, radius)) &&
         (pair.a.model == nullptr || is_clear(pair.a, pair.to_a(on_a - lift), radius));
}

Double3 exposed_normal(const Pair& pair, const Convex& a, const Convex& b,
                       const Double3& first_choice, const Double3& velocity, const Skin& skin) {
  std::optional<Double3> covered;
  const auto will_do = [&](const Double3& normal) {
    if (normal == Double3{} || (velocity != Double3{} && dot(normal, velocity) >= 0) ||
        gap_along(a, b, normal) < -(skin.depth + skin.margin)) {
      return false;
    }
    covered = covered.value_or(normal);
    return pair.b.model == nullptr || is_exposed(pair, a, b, normal);
  };
  if (will_do(first_choice)) return first_choice;
  for (const Double3& axis : Axes(a, b)) {
    if (will_do(axis)) return axis;
    if (will_do(-axis)) return -axis;
  }
  return covered.value_or(unit_or(first_choice, unit_or(-velocity, {0, 1, 0})));
}

}  // namespace nestbox::detail
