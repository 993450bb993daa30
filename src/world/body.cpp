#include "world/body.hpp"

#include <nestbox/math.hpp>

#include "query/validity.hpp"

namespace nestbox::detail {
namespace {

// A size that overflows a float would be invalid, and hit nothing.
float to_size(double size) {
  return static_cast<float>(std::min(size, double{std::numeric_limits<float>::max()}));
}
Vec3 to_sizes(const Double3& sizes) {
  return {to_size(sizes.x), to_size(sizes.y), to_size(sizes.z)};
}

template <class Primitive>
LocalBound local_bound_of(const Primitive& shape) {
  return valid(shape) ? LocalBound(shape) : LocalBound(Point{});
}

}  // namespace

Body::Body(Geometry geometry, const LocalBound& local_bound, bool is_valid)
    : reach_(local_bound.reach()),
      is_valid_(is_valid),
      geometry_(std::move(geometry)),
      local_bound_(local_bound) {}

Body::Body(const Model& model) : Body(model, LocalBound(Access::data(model)), true) {}
Body::Body(const AnimatedModel& model) : Body(Animated(model, {}), LocalBound(Point{}), false) {
  fit_to(model);
}
Body::Body(const Sphere& sphere) : Body(sphere, local_bound_of(sphere), valid(sphere)) {}
Body::Body(const Capsule& capsule) : Body(capsule, local_bound_of(capsule), valid(capsule)) {}
Body::Body(const Box& box) : Body(ShearableBox(box), local_bound_of(box), valid(box)) {
  may_shear_ = is_valid_ && is_rotation(box.rotation);
}

void Body::Animated::place(const Transform& transform) { *shape = model.at(transform); }

void Body::fit_to(const AnimatedModel& model) {
  const Instance instance = model.at({});
  is_valid_ = valid(instance);  // Not with every part switched off.
  if (!is_valid_) return;
  local_bound_ = LocalBound(Access::data(instance));
  reach_ = local_bound_.reach();
}

void Body::prepare_to_shear() {
  auto& [box, as_model] = *std::get_if<ShearableBox>(&geometry_);
  const Box centered{{}, box.half_size, box.rotation};
  if (const auto model = Model::from_boxes({&centered, 1}))
    as_model = std::make_unique<Model>(*model);
  else
    reach_ = infinity;  // Its bounds will stand in for it.
  may_shear_ = false;
}

Shape Body::shape_at(const Transform& transform) const {
  if (const auto* model = std::get_if<Model>(&geometry_)) return model->at(transform);
  if (const auto* animated = std::get_if<Animated>(&geometry_))
    return animated->model.at(transform);
  if (!is_valid_ || !valid(transform)) return Sphere{transform.position, -1};

  // A round shape stays round. With the largest scale it covers what it would be stretched to.
  const double size = largest(abs(transform.scale));
  if (const auto* sphere = std::get_if<Sphere>(&geometry_))
    return Sphere{math::to_world(transform, sphere->center), to_size(sphere->radius * size)};
  if (const auto* capsule = std::get_if<Capsule>(&geometry_))
    return Capsule{math::to_world(transform, capsule->a), math::to_world(transform, capsule->b),
                   to_size(capsule->radius * size)};
  return posed(*std::get_if<ShearableBox>(&geometry_), transform);
}

Shape Body::posed(const ShearableBox& shearable, const Transform& transform) const {
  const auto& [box, as_model] = shearable;
  const Point center = math::to_world(transform, box.center);
  const Double3 scale = transform.scale;
  const Vec3 half_size = to_sizes(times(box.half_size, abs(scale)));
  if (!is_rotation(box.rotation)) return Box{center, half_size, transform.rotation};

  if (!has_equal_sizes(transform.scale)) {
    // A box that is too large for a model is replaced by its bounds, which cover it.
    if (!as_model) return Box{center, to_sizes(bounds_at(transform).high - center)};
    return as_model->at({center, transform.rotation, transform.scale});
  }
  // A box is its own mirror image, so its axes can be mirrored twice to stay right-handed.
  const Double3 signs = scale / std::abs(scale.x);
  const Matrix axes = scaled(rotation_matrix(transform.rotation), signs) *
                      scaled(rotation_matrix(box.rotation), signs);
  return Box{center, half_size, to_quat(axes)};
}

std::optional<Motion> Body::motion_to(Transform next) const {
  next.scale = transform_.scale;
  if (!valid(transform_) || !valid(next)) return std::nullopt;
  // A model turns about its position, and the other shapes about their centers.
  const bool is_model =
      std::holds_alternative<Model>(geometry_) || std::holds_alternative<Animated>(geometry_);
  const Point pivot = is_model ? Point{} : to_point(local_bound_.center());
  const Motion motion{math::to_world(next, pivot) - math::to_world(transform_, pivot),
                      motion_between(transform_, next).rotation};
  return valid(motion) ? std::optional(motion) : std::nullopt;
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
          return LocalBound(Access::data(held)).bounds(held.transform());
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
