#include "world/body.hpp"

#include "query/validity.hpp"

namespace nestbox::detail {
namespace {

bool is_rotated(const Box& box) {
  return box.rotation.x != 0 || box.rotation.y != 0 || box.rotation.z != 0;
}

Point carried(const Transform& transform, const Point& point) {
  return to_point(rotation_matrix(transform.rotation) * times(point, transform.scale) +
                  transform.position);
}

}  // namespace

Body::Body(const Model& model)
    : local_bound_(model.bound()), scales_(Scales::any), geometry_(model) {}

Body::Body(const Sphere& sphere)
    : local_bound_(sphere),
      scales_(valid(sphere) ? Scales::equal : Scales::none),
      geometry_(sphere) {}

Body::Body(const Capsule& capsule)
    : local_bound_(capsule),
      scales_(valid(capsule) ? Scales::equal : Scales::none),
      geometry_(capsule) {}

Body::Body(const Box& box)
    : local_bound_(box),
      scales_(valid(box) ? Scales::any : Scales::none),
      may_shear_(is_rotated(box)),
      geometry_(ShearableBox{box}) {}

void Body::prepare_to_shear() {
  may_shear_ = false;
  auto& [box, as_model] = *std::get_if<ShearableBox>(&geometry_);
  const Box centered{{}, box.half_size, box.rotation};
  if (const auto model = Model::from_boxes({&centered, 1}))
    as_model = std::make_unique<Model>(*model);
}

Shape Body::shape() const {
  if (const auto* model = std::get_if<Model>(&geometry_)) return model->at(transform_);
  if (!accepts(transform_.scale) || !valid(transform_)) return Sphere{transform_.position, -1};

  const float size = std::abs(transform_.scale.x);
  if (const auto* sphere = std::get_if<Sphere>(&geometry_))
    return Sphere{carried(transform_, sphere->center), sphere->radius * size};
  if (const auto* capsule = std::get_if<Capsule>(&geometry_))
    return Capsule{carried(transform_, capsule->a), carried(transform_, capsule->b),
                   capsule->radius * size};
  return posed(*std::get_if<ShearableBox>(&geometry_));
}

Shape Body::posed(const ShearableBox& shearable) const {
  const auto& [box, as_model] = shearable;
  const Point center = carried(transform_, box.center);
  const Double3 scale = transform_.scale;
  const Vec3 half_size = to_vec3(times(box.half_size, abs(scale)));
  if (!is_rotated(box)) return Box{center, half_size, transform_.rotation};

  if (!has_equal_sizes(transform_.scale)) {
    if (!as_model) return Box{center, {-1, -1, -1}};  // Too large for a model.
    return as_model->at({center, transform_.rotation, transform_.scale});
  }
  // A box is its own mirror image, so its axes can be mirrored twice to stay right-handed.
  const Double3 signs = scale / std::abs(scale.x);
  const Matrix axes = scaled(rotation_matrix(transform_.rotation), signs) *
                      scaled(rotation_matrix(box.rotation), signs);
  return Box{center, half_size, to_quat(axes)};
}

WorldAabb Body::swept_bounds(const Motion& motion) const {
  const WorldAabb at_rest = bounds();
  if (!at_rest.is_finite() || !valid(motion)) return at_rest;
  return rotation_bounds(shape(), at_rest, motion).swept(motion.translation);
}

WorldAabb bounds_of(const Shape& shape) {
  if (!is_valid(shape)) return invalid_aabb;
  return std::visit(
      []<class Kind>(const Kind& held) {
        if constexpr (std::is_same_v<Kind, Instance>)
          return LocalBound(Access::data(held).bound).bounds(held.transform());
        else
          return LocalBound(held).bounds({});
      },
      Access::held(shape));
}

WorldAabb rotation_bounds(const Shape& shape, const WorldAabb& bounds, const Motion& motion) {
  if (motion.rotation == Vec3{} || shape.get_if<Sphere>() != nullptr) return bounds;
  const Instance* instance = shape.get_if<Instance>();
  const Double3 pivot = instance != nullptr ? instance->transform().position : bounds.center();
  const double reach = length(max(bounds.high - pivot, pivot - bounds.low));

  // No point goes farther than along its arc, and none leaves the sphere about the pivot.
  const WorldAabb by_arcs = bounds.grown(reach * length(motion.rotation));
  const WorldAabb by_sphere = WorldAabb{pivot, pivot}.grown(reach);
  return {max(by_arcs.low, by_sphere.low), min(by_arcs.high, by_sphere.high)};
}

}  // namespace nestbox::detail
