// A body: a shape in its own space, and its pose in the world.
#pragma once

#include <memory>
#include <nestbox/animated_model.hpp>
#include <nestbox/shape.hpp>
#include <variant>

#include "world/broad_phase/path.hpp"
#include "world/broad_phase/prefetch.hpp"
#include "world/local_bound.hpp"

namespace nestbox::detail {

class Body {
 public:
  explicit Body(const Model&);
  explicit Body(const AnimatedModel&);
  explicit Body(const Sphere&);
  explicit Body(const Capsule&);
  explicit Body(const Box&);

  /// Returns the new bounds.
  WorldAabb move(const Transform& transform) {
    if (allocates_at(transform)) prepare_to_shear();
    transform_ = transform;
    if (auto* animated = std::get_if<Animated>(&geometry_)) animated->place(transform);
    return bounds_at(transform);
  }
  /// True if a move to this transform would allocate, which happens once at most.
  [[nodiscard]] bool allocates_at(const Transform& transform) const {
    return may_shear_ && !has_equal_sizes(transform.scale);
  }

  /// Calls `pose(model)`, and follows it with the local bound. False if that is, or if the body is
  /// not animated.
  template <class Pose>
  bool animate(const Pose& pose) {
    auto* animated = std::get_if<Animated>(&geometry_);
    if (animated == nullptr || !pose(animated->model)) return false;
    fit_to(animated->model);
    return true;
  }

  /// Lets go of the model of a body that was removed.
  void release() {
    geometry_ = Sphere{};
    is_valid_ = false;
    may_shear_ = false;
  }

  [[nodiscard]] const Transform& transform() const { return transform_; }
  /// The motion that takes the shape to where it is at `next`. Nothing if a pose is invalid.
  [[nodiscard]] std::optional<Motion> motion_to(Transform next) const;

  /// Tests the ray, until `end`, against a sphere about the transform's position. The body is
  /// valid.
  [[nodiscard]] HWY_INLINE bool may_be_hit(const Ray& ray, double end) const {
    const Double3 direction = ray.direction, to_body = Double3(transform_.position) - ray.origin;
    const double nearest =
        dot(to_body, direction) / (length_squared(direction) + Path::least_speed);
    const Double3 gap = to_body - direction * std::min(std::max(nearest, 0.0), end);
    const double radius = reach_ * largest(abs(transform_.scale)) +
                          double_error * largest(abs(to_body) + abs(ray.origin));
    return length_squared(gap) <= radius * radius;
  }
  /// Asks for the memory that may_be_hit() and shape() read.
  HWY_INLINE void prefetch_shape() const {
    prefetch<sizeof(Body) - sizeof(LocalBound)>(reinterpret_cast<const std::byte*>(this));
  }

  /// Invalid if the body is.
  [[nodiscard]] Shape shape() const { return shape_at(transform_); }
  /// The same without any work, if the body is animated. Otherwise null.
  [[nodiscard]] const Shape* kept_shape() const {
    const auto* animated = std::get_if<Animated>(&geometry_);
    return animated != nullptr ? animated->shape.get() : nullptr;
  }
  /// The transform must have the body's own scale.
  [[nodiscard]] Shape shape_at(const Transform&) const;
  /// Not finite if the body is invalid.
  [[nodiscard]] WorldAabb bounds() const { return bounds_at(transform_); }
  [[nodiscard]] WorldAabb bounds_at(const Transform& transform) const {
    // NaN and infinity need no check, since they carry through to the bounds.
    const bool is_posed = is_valid_ && smallest(abs(transform.scale)) > 0 &&
                          (transform.rotation.w != 0 || is_rotation(transform.rotation));
    return is_posed ? local_bound_.bounds(transform) : invalid_aabb;
  }
  /// The same, through all of a motion.
  [[nodiscard]] WorldAabb swept_bounds(const Motion&) const;

 private:
  struct ShearableBox {
    Box box;
    std::unique_ptr<Model> as_model;  // A Box cannot be sheared. Made when first needed.

    explicit ShearableBox(const Box& given) : box(given) {}
    ShearableBox(const ShearableBox& other)
        : box(other.box),
          as_model(other.as_model ? std::make_unique<Model>(*other.as_model) : nullptr) {}
    ShearableBox(ShearableBox&&) = default;
    ShearableBox& operator=(ShearableBox&&) = default;
  };

  /// Beside the cost of a pose, it is cheap to keep the shape up to date for all the rays to come.
  struct Animated {
    AnimatedModel model;
    std::unique_ptr<Shape> shape;

    Animated(AnimatedModel given, const Transform& transform)
        : model(std::move(given)), shape(std::make_unique<Shape>(model.at(transform))) {}
    Animated(const Animated& other)
        : Animated(other.model, other.shape->get_if<Instance>()->transform()) {}
    Animated(Animated&&) = default;
    Animated& operator=(Animated&&) = default;

    void place(const Transform&);
  };

  using Geometry = std::variant<Model, Animated, Sphere, Capsule, ShearableBox>;

  Body(Geometry, const LocalBound&, bool is_valid);

  static bool is_rotation(const Quat& q) { return q.x != 0 || q.y != 0 || q.z != 0; }
  static bool has_equal_sizes(const Vec3& scale) {
    return std::abs(scale.x) == std::abs(scale.y) && std::abs(scale.y) == std::abs(scale.z);
  }
  void fit_to(const AnimatedModel&);
  void prepare_to_shear();
  [[nodiscard]] Shape posed(const ShearableBox&, const Transform&) const;

  // The members that a ray reads come first, to share cache lines.
  Transform transform_;
  float reach_;    // Of the local bound.
  bool is_valid_;  // The shape, whatever the transform is.
  bool may_shear_ = false;
  Geometry geometry_;
  LocalBound local_bound_;
};

// Were bodies copied as their list grows, the instances of an animated one would dangle.
static_assert(std::is_nothrow_move_constructible_v<Body>);

/// Not finite if the shape is invalid.
WorldAabb bounds_of(const Shape&);

/// Bounds a shape within `bounds` through all of the motion's rotation.
WorldAabb rotation_bounds(const Shape&, const WorldAabb& bounds, const Motion&);

}  // namespace nestbox::detail
