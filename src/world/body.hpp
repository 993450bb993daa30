// A body: a shape in its own space, and its pose in the world.
#pragma once

#include <memory>
#include <nestbox/shape.hpp>
#include <variant>

#include "world/local_bound.hpp"

namespace nestbox::detail {

class Body {
 public:
  explicit Body(const Model&);
  explicit Body(const Sphere&);
  explicit Body(const Capsule&);
  explicit Body(const Box&);

  /// Returns the new bounds.
  WorldAabb move(const Transform& transform) {
    transform_ = transform;
    if (may_shear_ && !has_equal_sizes(transform.scale)) prepare_to_shear();
    return bounds_at(transform);
  }

  /// Lets go of the model of a body that was removed.
  void release() {
    geometry_ = Sphere{};
    scales_ = Scales::none;
    may_shear_ = false;
  }

  [[nodiscard]] const Transform& transform() const { return transform_; }

  /// Invalid if the body is.
  [[nodiscard]] Shape shape() const;
  /// Not finite if the body is invalid.
  [[nodiscard]] WorldAabb bounds() const { return bounds_at(transform_); }
  /// The same, through all of a motion.
  [[nodiscard]] WorldAabb swept_bounds(const Motion&) const;

 private:
  // Scales that can pose the shape.
  enum class Scales : std::uint8_t { any, equal, none };

  struct ShearableBox {
    Box box;
    std::unique_ptr<Model> as_model;  // A Box cannot be sheared. Made when first needed.
  };

  static bool has_equal_sizes(const Vec3& scale) {
    return std::abs(scale.x) == std::abs(scale.y) && std::abs(scale.y) == std::abs(scale.z);
  }
  [[nodiscard]] bool accepts(const Vec3& scale) const {
    return smallest(abs(scale)) > 0 &&
           (scales_ == Scales::any || (scales_ == Scales::equal && has_equal_sizes(scale)));
  }
  [[nodiscard]] WorldAabb bounds_at(const Transform& transform) const {
    return accepts(transform.scale) ? local_bound_.bounds(transform) : invalid_aabb;
  }
  void prepare_to_shear();
  [[nodiscard]] Shape posed(const ShearableBox&) const;

  // The members that a move reads come first, to share cache lines.
  Transform transform_;
  LocalBound local_bound_;
  Scales scales_;
  bool may_shear_ = false;
  std::variant<Model, Sphere, Capsule, ShearableBox> geometry_;
};

/// Not finite if the shape is invalid.
WorldAabb bounds_of(const Shape&);

/// Bounds a shape within `bounds` through all of the motion's rotation.
WorldAabb rotation_bounds(const Shape&, const WorldAabb& bounds, const Motion&);

}  // namespace nestbox::detail
