// A cheap stand-in for any shape, from which its bounds at any pose follow.
#pragma once

#include <array>
#include <nestbox/primitives.hpp>

#include "math/oriented_box.hpp"
#include "world/region.hpp"

namespace nestbox::detail {

/// A box, grown by a radius. The radius includes what counts as touching the shape.
class Outline {
 public:
  explicit Outline(const Point& point) : Outline(point, no_edges, 0) {}
  explicit Outline(const Sphere& sphere) : Outline(sphere.center, no_edges, sphere.radius) {}
  explicit Outline(const Capsule& capsule)
      : Outline(Double3(capsule.a) * 0.5 + Double3(capsule.b) * 0.5,
                {{(Double3(capsule.b) - capsule.a) * 0.5, {}, {}}}, capsule.radius) {}
  explicit Outline(const Box& box) : Outline(box.center, OrientedBox(box).half_edges(), 0) {}

  /// Not finite if the transform is not, or if its quaternion is zero.
  [[nodiscard]] Region bounds(const Transform& transform) const {
    const Matrix map = scaled(rotation_matrix(transform.rotation), transform.scale);
    const Double3 center = map * center_ + transform.position;
    const Double3 half_size =
        is_turned_
            ? abs(map * half_edges_[0]) + abs(map * half_edges_[1]) + abs(map * half_edges_[2])
            : aligned_half_size(
                  scaled(map, {half_edges_[0].x, half_edges_[1].y, half_edges_[2].z}));
    const double margin =
        radius_ * largest(abs(transform.scale)) + double_error * largest(abs(center));
    return Region::around(center, half_size + Double3{margin, margin, margin});
  }

 private:
  static constexpr Matrix no_edges = scaled(Matrix{}, {0, 0, 0});

  Outline(const Double3& center, const Matrix& half_edges, double radius)
      : center_(center),
        half_edges_{to_vec3(half_edges[0]), to_vec3(half_edges[1]), to_vec3(half_edges[2])},
        radius_(
            rounded_up(radius + culling_pad * (radius + length(aligned_half_size(half_edges))))),
        is_turned_(half_edges.columns !=
                   scaled(Matrix{}, {half_edges[0].x, half_edges[1].y, half_edges[2].z}).columns) {}

  Double3 center_;
  std::array<Vec3, 3> half_edges_;
  float radius_;
  bool is_turned_;  // Most are not, and need a third of the products.
};

}  // namespace nestbox::detail
