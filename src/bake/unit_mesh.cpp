#include "bake/unit_mesh.hpp"

#include <cmath>
#include <nestbox/queries.hpp>

namespace nestbox::detail::baking {
namespace {

/// Skips whatever is invalid, which Model::from_mesh reports.
FitBox bound_of_valid_corners(MeshView mesh) {
  FitBox bound;
  for (const Triangle& triangle : mesh.triangles) {
    for (const std::uint32_t index : triangle) {
      if (index < mesh.vertices.size() && is_finite(mesh.vertices[index])) {
        bound.include(mesh.vertices[index]);
      }
    }
  }
  return bound.empty() ? FitBox{{}, {}, {}} : bound;
}

}  // namespace

Result<UnitMesh> UnitMesh::from(MeshView source) {
  const FitBox bound = bound_of_valid_corners(source);
  const double diagonal = length(bound.size());
  const double scale = diagonal > 0 ? std::ldexp(1.0, -std::ilogb(diagonal * std::sqrt(2.0))) : 1;

  std::vector<Vec3> vertices;
  vertices.reserve(source.vertices.size());
  for (const Vec3& vertex : source.vertices) {
    vertices.push_back(to_vec3((Double3(vertex) - bound.center()) * scale));
  }
  const Result<Model> model = Model::from_mesh({vertices, source.triangles});
  if (!model) return model.error();
  return UnitMesh(source, bound.center(), scale, *model);
}

UnitMesh::UnitMesh(MeshView source, const Double3& origin, double scale, const Model& model)
    : source_(source),
      origin_(origin),
      scale_(scale),
      model_(model),
      at_rest_(model_.at({})),
      bound_(bounding_box(vertices())) {}

Double3 UnitMesh::vertex(std::uint32_t index) const {
  return (Double3(source_.vertices[index]) - origin_) * scale_;
}

Corners UnitMesh::corners(std::size_t triangle) const {
  const auto [a, b, c] = source_.triangles[triangle];
  return {vertex(a), vertex(b), vertex(c)};
}

std::vector<Double3> UnitMesh::vertices() const {
  std::vector<Double3> used;
  std::vector<bool> seen(source_.vertices.size());
  for (const Triangle& triangle : source_.triangles) {
    for (const std::uint32_t index : triangle) {
      if (!seen[index]) used.push_back(vertex(index));
      seen[index] = true;
    }
  }
  return used;
}

bool UnitMesh::is_solid_at(const Double3& point) const {
  return contains(at_rest_, to_point(point));
}

double UnitMesh::distance_to(const Double3& point) const {
  const std::optional<Closest> nearest = closest(to_point(point), at_rest_);
  return nearest ? nearest->distance : unbounded;
}

bool UnitMesh::is_hit_by_line(const Double3& point, const Double3& unit_direction) const {
  const Double3 outside = point - unit_direction * (dot(point, unit_direction) + 1);
  return raycast_any({to_point(outside), to_vec3(unit_direction)}, at_rest_);
}

FitBox UnitMesh::box_from_model(const Box& box) const {
  const Matrix axes = rotation_matrix(box.rotation);
  const Double3 middle = transposed_times(axes, (Double3(box.center) - origin_) * scale_);
  const Double3 half = Double3(box.half_size) * scale_;
  return {axes, middle - half, middle + half};
}

Result<Box> UnitMesh::box_in_model(std::span<const Double3> points, const Matrix& axes) const {
  std::vector<Double3> in_model;
  in_model.reserve(points.size());
  for (const Double3& point : points) in_model.push_back(point_in_model(point));
  return box_around(in_model, axes, CenterIn::floats);
}

}  // namespace nestbox::detail::baking
