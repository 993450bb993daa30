// The one type that every query takes.
#pragma once

#include <nestbox/export.h>

#include <nestbox/model.hpp>
#include <nestbox/primitives.hpp>
#include <variant>

namespace nestbox {

/// A copy of a Point, Sphere, Capsule, Box or Instance, made from one implicitly.
class Shape {
 public:
  Shape(const Point& point) : held_(point) {}
  Shape(const Sphere& sphere) : held_(sphere) {}
  Shape(const Capsule& capsule) : held_(capsule) {}
  Shape(const Box& box) : held_(box) {}
  Shape(const Instance& instance) : held_(instance) {}

  /// What the shape holds if that is a T, or else null.
  template <class T>
  [[nodiscard]] const T* get_if() const {
    return std::get_if<T>(&held_);
  }

 private:
  friend struct detail::Access;
  std::variant<Point, Sphere, Capsule, Box, Instance> held_;
};

/// False for NaN or infinity, an all-zero quaternion, a zero scale, or a negative radius or size.
/// Whatever is invalid hits nothing.
[[nodiscard]] NESTBOX_API bool is_valid(const Shape&);
[[nodiscard]] NESTBOX_API bool is_valid(const Transform&);
[[nodiscard]] NESTBOX_API bool is_valid(const Motion&);
/// `max_t` may be infinite, but not negative. A ray with no direction tests its origin alone.
[[nodiscard]] NESTBOX_API bool is_valid(const Ray&);

}  // namespace nestbox
