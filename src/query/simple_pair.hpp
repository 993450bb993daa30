// Two simple shapes as cores and radii, relative to the second: the input of the closed forms.
#pragma once

#include <type_traits>

#include "convex/box_sat.hpp"
#include "convex/separation.hpp"
#include "math/quaternion.hpp"

namespace nestbox::detail {

// Where a shape is, as Posed has it.
inline Double3 position_of(const Point& point) { return point; }
inline Double3 position_of(const Sphere& sphere) { return sphere.center; }
inline Double3 position_of(const Box& box) { return box.center; }
inline Double3 half_axis(const Capsule& capsule) { return (Double3(capsule.b) - capsule.a) * 0.5; }
inline Double3 position_of(const Capsule& capsule) { return half_axis(capsule) + capsule.a; }

/// The sizes of a simple shape: half of its core's extents, and its radius.
struct Sizes {
  Double3 half;
  double radius = 0, thickness = 0;

  explicit Sizes(const Point& /*point*/) {}
  explicit Sizes(const Sphere& sphere) : radius(sphere.radius), thickness(radius) {}
  explicit Sizes(const Capsule& capsule)
      : half(half_axis(capsule)), radius(capsule.radius), thickness(radius) {}
  explicit Sizes(const Box& box) : half(box.half_size), thickness(smallest(half)) {}

  /// No less than the radius of a sphere around the shape, with no square root.
  [[nodiscard]] double rough_size() const { return l1_norm(half) + radius; }
};

template <class Shape>
inline constexpr bool is_centered = std::is_same_v<Shape, Point> || std::is_same_v<Shape, Sphere>;

/// The frame has b's position as its origin, and b's axes if that is a box, or else the world's.
/// A comes no later than B among Point, Sphere, Capsule and Box.
template <class A, class B>
class SimplePair {
 public:
  static constexpr bool has_box = std::is_same_v<B, Box>, is_two_boxes = std::is_same_v<A, Box>;

  SimplePair(const A& a, const B& b) : shape_a(a), shape_b(b) {}

  const A& shape_a;
  const B& shape_b;
  const Sizes of_a{shape_a}, of_b{shape_b};
  const Double3 origin = position_of(shape_b), offset = position_of(shape_a) - origin;
  const double radius = of_a.radius + of_b.radius;
  const double extent = of_a.rough_size() + of_b.rough_size();
  const double band = sure_gap * extent;  // Narrower gaps are for the general kernels to decide.

  // The radius of a sphere around each.
  [[nodiscard]] double size_a() const {
    return is_centered<A> ? of_a.radius : length(of_a.half) + of_a.radius;
  }
  [[nodiscard]] double size_b() const {
    return is_centered<B> ? of_b.radius : length(of_b.half) + of_b.radius;
  }

  /// By bounding spheres. It spares only kernels that cost more than it does.
  [[nodiscard]] bool is_beyond(double distance) const {
    if constexpr (is_centered<A>) return false;
    const double reach = extent + band + distance;
    return length_squared(offset) > reach * reach;
  }

  [[nodiscard]] Double3 to_frame(const Double3& vector) const {
    if constexpr (has_box) return rotate(conjugate(widened(shape_b.rotation)), vector);
    return vector;
  }
  [[nodiscard]] Double3 to_world(const Double3& vector) const {
    if constexpr (has_box) return rotate(widened(shape_b.rotation), vector);
    return vector;
  }
  /// By the matrix, in which a quarter turn is exact.
  [[nodiscard]] Double3 normal_to_world(const Double3& normal) const {
    if constexpr (has_box) return rotation_matrix(shape_b.rotation) * normal;
    return normal;
  }
  [[nodiscard]] Point point_to_world(const Double3& point) const {
    return to_point(to_world(point) + origin);
  }

  /// When the line offset + t * path, in the world's axes, reaches the face of b that it enters by,
  /// grown by `margin`; and that face's normal.
  [[nodiscard]] std::pair<double, Double3> reach_face(const Double3& path, int axis,
                                                      double margin) const {
    const Double3 outward = normal_to_world(unit_vector(axis));
    const double speed = dot(path, outward), side = -std::copysign(1.0, speed);
    return {(side * (dot(of_b.half, unit_vector(axis)) + margin) - dot(offset, outward)) / speed,
            outward * side};
  }

  [[nodiscard]] auto core_a() const {
    if constexpr (is_two_boxes) {
      const auto [vector, scalar] =
          conjugate(widened(shape_b.rotation)) * widened(shape_a.rotation);
      return OrientedBox(to_frame(offset), of_a.half,
                         rotation_matrix(vector.x, vector.y, vector.z, scalar));
    } else if constexpr (is_centered<A>) {
      return PointCore{to_frame(offset)};
    } else {
      return SegmentCore{to_frame(offset), to_frame(of_a.half)};
    }
  }

  [[nodiscard]] auto core_b() const {
    if constexpr (has_box) {
      return CenteredBox{of_b.half};
    } else if constexpr (is_centered<B>) {
      return PointCore{};
    } else if constexpr (std::is_same_v<A, Point>) {
      // As `contains` sees it, without the rounding of its center.
      return SegmentCore{of_b.half - (origin - shape_b.a), of_b.half};
    } else {
      return SegmentCore{{}, of_b.half};
    }
  }

  /// With both radii. For two boxes that are apart, the gap may be less than their distance. The
  /// normal is zero where the cores are too near for a closed form to be sure of it: within
  /// `margin`, if one is given.
  template <class CoreA, class CoreB>
  [[nodiscard]] Separation separation(const CoreA& a, const CoreB& b, double margin = 0) const {
    if constexpr (!is_two_boxes) {
      const NearestPoints points = nearest_points(a, b);
      const double distance = std::sqrt(points.distance_squared());
      if (distance > (margin > 0 ? margin : band))
        return {distance - radius, (points.on_a - points.on_b) * (1 / distance), points.on_b};
      if (!has_box || distance > gjk_error * extent)
        return {distance - radius, {}, points.on_b, true};
    }
    if constexpr (has_box) {
      const auto [gap, normal] = best_axis(a, b, gjk_error * extent);
      return {gap - radius, is_two_boxes || gap < -band ? normal : Double3{}, {}, true};
    }
    return {};
  }

  /// What touching_point gives for Convex parts, on b's core. `touch` is their separation.
  template <class CoreA, class CoreB>
  [[nodiscard]] std::optional<Double3> touching_point(const CoreA& a, const CoreB& b,
                                                      const Separation& touch) const {
    const CoreA resting = moved(a, touch.normal * -(touch.gap + radius));
    if constexpr (is_centered<A>) {
      return resting.center;
    } else {
      const double slack = touch_tolerance * extent;
      for (const Double3& middle : {resting.center, b.center}) {
        if (!may_lie_flat(a, b, slack)) break;
        const Double3 point = nearest_on(b, nearest_on(resting, middle));
        if (length_squared(nearest_on(resting, point) - point) <= slack * slack) return point;
      }
      if constexpr (is_two_boxes) {
        return touching_feature(resting, b, touch.normal, slack);
      } else {
        return touch.cores_meet ? nearest_points(resting, b).on_b : touch.on_b;
      }
    }
  }
};

}  // namespace nestbox::detail
