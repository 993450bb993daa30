// Baking and scoring work in unit space, where the mesh is centered and its diagonal is about 1.
#pragma once

#include <nestbox/model.hpp>
#include <span>

#include "bake/fit_box.hpp"
#include "math/nearest.hpp"

namespace nestbox::detail::baking {

/// A checked mesh in unit space. The scale is a power of two, so nothing is lost on the way there
/// or back. Valid while the source mesh lives.
class UnitMesh {
 public:
  static Result<UnitMesh> from(MeshView source);

  std::size_t triangle_count() const { return source_.triangles.size(); }
  Corners corners(std::size_t triangle) const;

  /// The vertices that triangles use.
  std::vector<Double3> vertices() const;
  /// The same triangles, rounded to float, over welded vertices.
  Mesh welded() const { return model_.mesh(); }

  /// On the model's own axes.
  const FitBox& bound() const { return bound_; }
  double diagonal() const { return length(bound_.size()); }

  bool has_inside() const { return model_.has_inside(); }
  bool is_solid_at(const Double3& point) const;
  /// Zero inside the solid.
  double distance_to(const Double3& point) const;
  bool is_hit_by_line(const Double3& point, const Double3& unit_direction) const;

  double length_in_model(double length) const { return length / scale_; }
  Double3 point_in_model(const Double3& point) const { return point / scale_ + origin_; }
  FitBox box_from_model(const Box&) const;
  /// A box that holds the points, given in unit space, even with all its numbers stored as floats.
  Result<Box> box_in_model(std::span<const Double3> points, const Matrix& axes) const;

 private:
  UnitMesh(MeshView source, const Double3& origin, double scale, const Model&);
  Double3 vertex(std::uint32_t index) const;

  MeshView source_;
  Double3 origin_;
  double scale_;
  Model model_;
  Instance at_rest_;
  FitBox bound_;
};

}  // namespace nestbox::detail::baking
