#include "bake/unit_mesh.hpp"

#include <cmath>
#include <nestbox/queries.hpp>
#include <numeric>

#include "bake/random.hpp"

namespace nestbox::detail::baking {
namespace {

constexpr double most_welded_triangles = 150'000;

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

Result<UnitMesh> UnitMesh::from(MeshView source, const MeshOptions& options, int mirror_axis) {
  const FitBox bound = bound_of_valid_corners(source);
  const double diagonal = length(bound.size());
  const double scale = diagonal > 0 ? std::ldexp(1.0, -std::ilogb(diagonal * std::sqrt(2.0))) : 1;

  const Rounding rounding =
      mirror_axis < 0 ? Rounding{} : Rounding::with_mirror(mirror_axis, bound);
  Double3 origin = bound.center();
  if (mirror_axis >= 0) origin[mirror_axis] = rounding.plane;

  std::vector<Vec3> vertices;
  vertices.reserve(source.vertices.size());
  for (const Vec3& vertex : source.vertices) {
    vertices.push_back(to_vec3((Double3(vertex) - origin) * scale));
  }
  const Result<Model> model = Model::from_mesh({vertices, source.triangles}, options);
  if (!model) return model.error();
  return UnitMesh(source, origin, scale, rounding, options.hollow, *model);
}

UnitMesh::UnitMesh(MeshView source, const Double3& origin, double scale, const Rounding& rounding,
                   bool hollow, const Model& model)
    : source_(source),
      origin_(origin),
      scale_(scale),
      rounding_(rounding),
      hollow_(hollow),
      model_(model),
      at_rest_(model_.at({})),
      bound_(bounding_box(vertices())) {}

std::vector<std::uint32_t> UnitMesh::some_triangles(double count) const {
  std::vector<std::uint32_t> chosen(triangle_count());
  std::iota(chosen.begin(), chosen.end(), 0);
  const auto total = static_cast<double>(chosen.size());
  if (total <= 2 * count) return chosen;

  // Half are chosen by their size, and half regardless of it.
  const auto size_of = [&](std::uint32_t index) {
    const auto [a, b, c] = corners(index);
    return length_squared(b - a) + length_squared(c - a) + tiny;
  };
  double total_size = 0;
  for (const std::uint32_t index : chosen) total_size += size_of(index);
  Random random;
  std::size_t kept = 0;
  for (std::uint32_t index = 0; index < triangle_count(); ++index) {
    if (random.chance(count / 2 * (size_of(index) / total_size + 1 / total)))
      chosen[kept++] = index;
  }
  return {chosen.begin(), chosen.begin() + static_cast<std::ptrdiff_t>(kept)};
}

Mesh UnitMesh::welded() const {
  const std::vector<std::uint32_t> chosen = some_triangles(most_welded_triangles);
  if (chosen.size() == triangle_count()) return model_.mesh();
  Mesh mesh;
  for (const std::uint32_t index : chosen) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const Double3& corner : corners(index)) mesh.vertices.push_back(to_vec3(corner));
    mesh.triangles.push_back({first, first + 1, first + 2});
  }
  return mesh;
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

Double3 UnitMesh::nearest_to(const Double3& point) const {
  const std::optional<Closest> nearest = closest(to_point(point), at_rest_);
  return nearest ? Double3(nearest->on_b) : point;
}

double UnitMesh::free_run(const Double3& point, const Double3& unit_direction) const {
  const std::optional<Hit> hit = raycast({to_point(point), to_vec3(unit_direction)}, at_rest_);
  return hit ? hit->t : unbounded;
}

bool UnitMesh::is_hit_by_line(const Double3& point, const Double3& unit_direction) const {
  const Double3 outside = point - unit_direction * (dot(point, unit_direction) + 1);
  return raycast_any({to_point(outside), to_vec3(unit_direction)}, at_rest_);
}

}  // namespace nestbox::detail::baking
