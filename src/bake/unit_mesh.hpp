// Baking and scoring work in unit space, where the mesh is centered and its diagonal is about 1.
#pragma once

#include <nestbox/model.hpp>
#include <span>

#include "bake/rounding.hpp"
#include "math/nearest.hpp"

namespace nestbox::detail::baking {

/// A checked mesh in unit space. The scale is a power of two, so nothing is lost on the way there
/// or back. Valid while the source mesh lives.
class UnitMesh {
 public:
  /// A mirror across `mirror_axis`, if that is not negative, goes through the origin.
  static Result<UnitMesh> from(MeshView source, const MeshOptions& = {}, int mirror_axis = -1);

  std::size_t triangle_count() const { return source_.triangles.size(); }
  std::size_t vertex_count() const { return source_.vertices.size(); }
  const Triangle& triangle(std::size_t index) const { return source_.triangles[index]; }
  Double3 vertex(std::uint32_t index) const { return point_from_model(source_.vertices[index]); }
  Corners corners(std::size_t index) const {
    const auto [a, b, c] = triangle(index);
    return {vertex(a), vertex(b), vertex(c)};
  }

  /// All the triangles, or if there are many more than `count`, about that many. Those are from all
  /// over the mesh, and include all the large ones.
  std::vector<std::uint32_t> some_triangles(double count = unbounded) const;

  /// The vertices that triangles use.
  std::vector<Double3> vertices() const;
  /// The same triangles, rounded to float, over welded vertices. Of a huge mesh, only some.
  Mesh welded() const;

  /// On the model's own axes.
  const FitBox& bound() const { return bound_; }
  double diagonal() const { return length(bound_.size()); }

  bool is_hollow() const { return hollow_; }
  bool has_inside() const { return model_.has_inside(); }
  bool is_solid_at(const Double3& point) const;
  /// Zero inside the solid.
  double distance_to(const Double3& point) const;
  Double3 nearest_to(const Double3& point) const;
  /// How far a ray from the point goes through the air.
  double free_run(const Double3& point, const Double3& unit_direction) const;
  bool is_hit_by_line(const Double3& point, const Double3& unit_direction) const;

  double length_in_model(double length) const { return length / scale_; }
  Double3 point_in_model(const Double3& point) const { return point / scale_ + origin_; }
  double length_from_model(double length) const { return length * scale_; }
  Double3 point_from_model(const Double3& point) const { return (point - origin_) * scale_; }
  /// In the model's space.
  const Rounding& rounding() const { return rounding_; }

 private:
  UnitMesh(MeshView source, const Double3& origin, double scale, const Rounding&, bool hollow,
           const Model&);

  MeshView source_;
  Double3 origin_;
  double scale_;
  Rounding rounding_;
  bool hollow_;
  Model model_;
  Instance at_rest_;
  FitBox bound_;
};

}  // namespace nestbox::detail::baking
