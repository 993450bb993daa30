#include "query/posed.hpp"

#include <limits>
#include <tuple>

#include "math/rotation.hpp"

namespace nestbox::detail {
namespace {

Convex convex_of(const OrientedBox& box, const Double3& scale) {
  const Matrix edges = box.half_edges();
  return {.corners = {times(box.center, scale)},
          .spans = {times(edges[0], scale), times(edges[1], scale), times(edges[2], scale)},
          .span_count = 3};
}

}  // namespace

Posed::Posed(const Shape& shape) {
  if (const auto* instance = shape.get_if<Instance>()) {
    model = &Access::data(*instance);
    kind = model->is_mesh() ? Kind::mesh_model : Kind::box_model;
    position = instance->transform().position;
    scale = instance->transform().scale;
    rotation = scaled(Access::normal_map(*instance), scale);
    size = length(times(model->half_size, scale));
    reach = size + dot(abs(middle()), {1, 1, 1});
  } else if (const auto* sphere = shape.get_if<Sphere>()) {
    position = sphere->center;
    size = reach = radius = sphere->radius;
  } else if (const auto* box = shape.get_if<Box>()) {
    kind = Kind::box;
    position = box->center;
    rotation = rotation_matrix(box->rotation);
    half_size = box->half_size;
    size = reach = length(half_size);
  } else if (const auto* capsule = shape.get_if<Capsule>()) {
    const Double3 half = (Double3(capsule->b) - capsule->a) * 0.5;
    kind = Kind::capsule;
    position = half + capsule->a;
    rotation = frame_along(half, {});
    half_size.x = length(half);
    radius = capsule->radius;
    size = reach = half_size.x + radius;
  } else {
    position = *shape.get_if<Point>();
  }
}

Convex Posed::convex(PartSlot slot) const {
  if (kind == Kind::mesh_model) {
    const auto [a, b, c] = model->triangles.triangle(slot);
    return {.corners = {times(a, scale), times(b, scale), times(c, scale)}, .corner_count = 3};
  }
  if (kind == Kind::box_model) return convex_of(model->boxes[part(slot)], scale);
  return {.spans = {{{half_size.x, 0, 0}, {0, half_size.y, 0}, {0, 0, half_size.z}}},
          .span_count = kind == Kind::box ? 3 : int{kind == Kind::capsule},
          .radius = radius};
}

Double3 Posed::support(const Double3& direction) const {
  if (model == nullptr) return convex(0).support(direction);
  if (model->hill_climb) return times(model->hill_climb->farthest(times(direction, scale)), scale);
  Double3 best;
  double height = -std::numeric_limits<double>::infinity(), floor = height;
  const auto consider = [&](PartSlot slot) {
    const Double3 corner = convex(slot).support(direction);
    const double own = dot(corner, direction);
    // Ties go by position, so that the order of the walk does not show.
    if (std::tie(own, corner.x, corner.y, corner.z) > std::tie(height, best.x, best.y, best.z)) {
      best = corner, height = own, floor = own - double_error * reach;
    }
  };
  model->with_tree(
      [&](const auto& tree) { tree.walk_highest(times(direction, scale), floor, consider); });
  return best;
}

Convex Posed::convex_bound() const {
  return model != nullptr ? convex_of(OrientedBox(model->bound), scale) : convex(0);
}

double Posed::thickness() const {
  if (model == nullptr) return smallest(half_size) + radius;
  const auto spans = convex_bound().spans;
  return std::sqrt(
      smallest({length_squared(spans[0]), length_squared(spans[1]), length_squared(spans[2])}));
}

bool comes_first(const Posed& a, const Posed& b) {
  if (a.kind != b.kind) return a.kind < b.kind;
  if (a.position.x != b.position.x) return a.position.x < b.position.x;
  const auto key = [](const Posed& shape) {
    const Double3 mix{1, 0.7548776662, 0.5698402910};  // Tells apart all but contrived frames.
    return std::tuple(shape.position.y, shape.position.z, shape.size,
                      dot(scaled(shape.rotation, shape.scale + shape.half_size) * mix, mix),
                      shape.model != nullptr ? shape.model->part_count : 0,
                      dot(shape.middle(), mix));
  };
  return key(a) <= key(b);
}

}  // namespace nestbox::detail
