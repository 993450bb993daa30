#include "query/posed.hpp"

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
    swell = model->swell(scale);
    size = length(times(model->half_size, scale)) + swell;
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
  if (kind == Kind::box_model) {
    const std::uint32_t index = model->box_tree.part(slot);
    return model->has_solids() ? model->solids[index].convex(scale)
                               : convex_of(model->boxes[index], scale);
  }
  return {.spans = {{{half_size.x, 0, 0}, {0, half_size.y, 0}, {0, 0, half_size.z}}},
          .span_count = kind == Kind::box ? 3 : int{kind == Kind::capsule},
          .radius = radius};
}

Double3 Posed::support(const Double3& direction) const {
  if (kind != Kind::mesh_model) return convex(0).support(direction);
  return times(model->hill_climb->farthest(times(direction, scale)), scale);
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

bool Posed::faces(PartSlot triangle, const Viewpoint& from) const {
  const Corners corners = convex(triangle).corners;
  const Double3 front = normal_of(corners) * (is_mirrored() ? -1 : 1);
  return dot(front, from.point - corners[0]) > -from.slack * length(front);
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
