// A rounded box around a shape in its own space, from which its AABB at any pose follows.
#pragma once

#include <array>
#include <nestbox/primitives.hpp>

#include "math/oriented_box.hpp"
#include "model/model_data.hpp"
#include "world/broad_phase/world_aabb.hpp"

namespace nestbox::detail {

/// A box, grown by a radius. The radius includes the touch tolerance.
class LocalBound {
 public:
  explicit LocalBound(const Point& point) : LocalBound(point, no_edges, 0) {}
  explicit LocalBound(const Sphere& sphere) : LocalBound(sphere.center, no_edges, sphere.radius) {}
  explicit LocalBound(const Capsule& capsule)
      : LocalBound(Double3(capsule.a) * 0.5 + Double3(capsule.b) * 0.5,
                   {{(Double3(capsule.b) - capsule.a) * 0.5, {}, {}}}, capsule.radius) {}
  explicit LocalBound(const Box& box) : LocalBound(box.center, OrientedBox(box).half_edges(), 0) {}

  explicit LocalBound(const ModelData& model) : LocalBound(model.bound) {
    roundness_ = rounded_up(model.solids.roundness());
  }

  /// Not finite if the transform is not. Its quaternion must not be zero.
  [[nodiscard]] WorldAabb bounds(const Transform& transform) const {
    const Matrix map = scaled(rotation_matrix(transform.rotation), transform.scale);
    const Double3 center = map * center_ + transform.position;
    const Double3 half_size =
        is_rotated_
            ? abs(map * half_edges_[0]) + abs(map * half_edges_[1]) + abs(map * half_edges_[2])
            : aligned_half_size(
                  scaled(map, {half_edges_[0].x, half_edges_[1].y, half_edges_[2].z}));
    const Double3 scale = abs(transform.scale);
    double margin = radius_ * largest(scale) + double_error * largest(abs(center));
    if (roundness_ > 0) margin += roundness_ * (largest(scale) - smallest(scale));
    return WorldAabb::around(center, half_size + Double3{margin, margin, margin});
  }

  [[nodiscard]] const Double3& center() const { return center_; }
  /// The radius of a sphere about the origin that holds the shape.
  [[nodiscard]] float reach() const {
    const auto& [x, y, z] = half_edges_;
    double square = 0;
    for (const Double3& corner :
         {Double3(x) + y + z, Double3(x) + y - z, Double3(x) - y + z, Double3(x) - y - z})
      square =
          std::max({square, length_squared(center_ + corner), length_squared(center_ - corner)});
    return rounded_up(std::sqrt(square) * (1 + culling_pad) + radius_ + roundness_);
  }

 private:
  static constexpr Matrix no_edges = scaled(Matrix{}, {0, 0, 0});

  LocalBound(const Double3& center, const Matrix& half_edges, double radius)
      : center_(center),
        half_edges_{to_vec3(half_edges[0]), to_vec3(half_edges[1]), to_vec3(half_edges[2])},
        radius_(
            rounded_up(radius + culling_pad * (radius + length(aligned_half_size(half_edges))))),
        is_rotated_(half_edges.columns !=
                    scaled(Matrix{}, {half_edges[0].x, half_edges[1].y, half_edges[2].z}).columns) {
  }

  Double3 center_;
  std::array<Vec3, 3> half_edges_;
  float radius_;
  float roundness_ = 0;  // Of a model: see Solids.
  bool is_rotated_;      // An aligned box needs a third of the multiplications.
};

}  // namespace nestbox::detail
