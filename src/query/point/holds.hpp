// Whether a valid shape holds a point. A point that is not finite fails every comparison.
#pragma once

#include "math/quaternion.hpp"
#include "model/inside.hpp"
#include "query/general.hpp"

namespace nestbox::detail {

inline bool holds(const Point& shape, const Point& point) { return shape == point; }

inline bool holds(const Sphere& sphere, const Point& point) {
  const double radius = sphere.radius * (1 + touch_tolerance);
  return length_squared(Double3(point) - sphere.center) <= radius * radius;
}

inline bool holds(const Capsule& capsule, const Point& point) {
  const Double3 offset = Double3(point) - capsule.a, axis = Double3(capsule.b) - capsule.a;
  const double radius = capsule.radius * (1 + touch_tolerance) + double_error * largest(abs(axis));
  const double share = dot(offset, axis) / (length_squared(axis) + tiny_speed);
  return length_squared(offset - axis * clamped(share, 0, 1)) <= radius * radius;
}

inline bool holds(const Box& box, const Point& point) {
  const Double3 half_size = box.half_size;
  const Double3 local = rotate(conjugate(widened(box.rotation)), Double3(point) - box.center);
  // Rotation spreads a NaN to all three axes.
  const double gap = largest(abs(local) - half_size);
  // One test for both sides, since which side a point is on cannot be predicted.
  const double band = sure_gap * (half_size.x + half_size.y + half_size.z);
  return std::abs(gap) > band ? gap < 0 : general_contains(box, point);
}

inline bool holds(const Instance& instance, const Point& point,
                  const PartFilter* filter = nullptr) {
  const ModelData& model = Access::data(instance);
  const Double3 own = Access::point_to_model(instance, point);
  if (!model.has_solids()) return model_contains(model, own, filter);
  return solids_contain(model, model.stretch_under(instance.transform().scale), own, filter);
}

}  // namespace nestbox::detail
