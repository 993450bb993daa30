#include "bake/stored.hpp"

#include <algorithm>
#include <numeric>

#include "bake/enclosing_hull.hpp"
#include "math/oriented_box.hpp"
#include "math/rotation.hpp"

namespace nestbox::detail::baking {
namespace {

// In unit space. Only a stray vertex gets a part so small, and it is grown to this size.
constexpr double least_part_size = 1e-5;

Error round_part_too_large() {
  return {ErrorCode::too_large, "a round part would be too large for a float"};
}

std::vector<Double3> in_model(const UnitMesh& mesh, std::span<const Double3> points) {
  std::vector<Double3> moved(points.size());
  std::ranges::transform(points, moved.begin(), [&](auto& p) { return mesh.point_in_model(p); });
  return moved;
}

/// The ends of a round part's axis, lengthened by `more` at each, as they were and as stored.
struct Ends {
  Double3 a, b, stored_a, stored_b;

  Ends(const UnitMesh& mesh, const Fit& fit, double more) {
    const Rounding& rounding = mesh.rounding();
    const Double3 center = mesh.point_in_model(fit.box.center()), axis = fit.box.axes[2];
    const double half = mesh.length_in_model(fit.half_length());
    a = center - axis * half;
    b = center + axis * half;
    stored_a = rounding.rounded(a - axis * more);
    const bool crosses_mirror = fit.symmetry.central && axis[rounding.axis] != 0;
    stored_b = crosses_mirror ? rounding.image_of(stored_a) : rounding.rounded(b + axis * more);
  }
};

Result<Part> stored_capsule(const UnitMesh& mesh, const Fit& fit) {
  const Ends ends(mesh, fit, 0);
  const double radius = mesh.length_in_model(fit.radius()) +
                        std::max(length(ends.stored_a - ends.a), length(ends.stored_b - ends.b));
  if (radius > Rounding::largest_float) return round_part_too_large();
  if (fit.kind == Kind::sphere) return Part{Sphere{to_point(ends.stored_a), rounded_up(radius)}};
  return Part{Capsule{to_point(ends.stored_a), to_point(ends.stored_b), rounded_up(radius)}};
}

/// Rounding the ends tilts the caps, so the cylinder is lengthened until they clear the old ones.
Result<Part> stored_cylinder(const UnitMesh& mesh, const Fit& fit) {
  const double old_radius = mesh.length_in_model(fit.radius());
  const double least_step = std::max(
      mesh.length_in_model(fit.box.size().z + fit.radius()) * 0x1p-24, Rounding::least_float);
  double more = 0;
  while (more < Rounding::largest_float) {
    const Ends ends(mesh, fit, more);
    more = std::max(2 * more, least_step);
    const double stored_length = length(ends.stored_b - ends.stored_a);
    if (stored_length == 0) continue;
    const Double3 axis = (ends.stored_b - ends.stored_a) / stored_length;
    const double rim = old_radius * length(cross(axis, fit.box.axes[2]));
    bool holds = true;
    double radius = 0;
    for (const Double3& end : {ends.a, ends.b}) {
      holds =
          holds && dot(end - ends.stored_a, axis) >= rim && dot(ends.stored_b - end, axis) >= rim;
      radius = std::max(radius, old_radius + length(cross(end - ends.stored_a, axis)));
    }
    if (radius > Rounding::largest_float) break;
    if (holds) {
      return Part{Cylinder{to_point(ends.stored_a), to_point(ends.stored_b), rounded_up(radius)}};
    }
  }
  return round_part_too_large();
}

Result<Part> stored_hull(const UnitMesh& mesh, const Fit& fit, std::span<const Double3> content,
                         std::size_t max_vertices) {
  const auto is_hidden = [&](const Double3& point) {
    return mesh.has_inside() && mesh.is_solid_at(mesh.point_from_model(point));
  };
  const auto build = fit.symmetry.central ? symmetric_hull : enclosing_hull;
  Result<Hull> hull = build(in_model(mesh, content), max_vertices, mesh.rounding(), is_hidden);
  if (!hull) return hull.error();
  return Part{std::move(*hull)};
}

Result<Part> stored_part(const UnitMesh& mesh, Fit fit, std::span<const Double3> content,
                         std::size_t hull_vertices) {
  std::array<Double3, 8> corners = corners_of(fit.box);
  if (largest(fit.box.size()) < least_part_size && mesh.diagonal() > 0) {
    fit = fit.grown(least_part_size);
    corners = corners_of(fit.box);
    content = corners;
  }
  if (fit.kind == Kind::hull) return stored_hull(mesh, fit, content, hull_vertices);
  if (fit.kind == Kind::cylinder) return stored_cylinder(mesh, fit);
  if (fit.kind != Kind::box) return stored_capsule(mesh, fit);
  const Result<Box> box = box_around(in_model(mesh, corners), fit.box.axes, &mesh.rounding());
  if (!box) return box.error();
  return Part{*box};
}

struct Reflector {
  const Rounding& rounding;

  Point image(const Point& point) const { return to_point(rounding.image_of(point)); }

  Part operator()(const Box& box) const {
    const Quat& q = box.rotation;
    const Vec3 v = to_vec3(-reflected({q.x, q.y, q.z}, rounding.axis) + Double3{});  // No -0.
    return Box{image(box.center), box.half_size, {v.x, v.y, v.z, q.w}};
  }
  Part operator()(const Sphere& sphere) const {
    return Sphere{image(sphere.center), sphere.radius};
  }
  Part operator()(const Capsule& c) const { return Capsule{image(c.a), image(c.b), c.radius}; }
  Part operator()(const Cylinder& c) const { return Cylinder{image(c.a), image(c.b), c.radius}; }
  Part operator()(Hull hull) const {
    for (Vec3& vertex : hull.mesh.vertices) vertex = to_vec3(rounding.image_of(vertex));
    for (Triangle& triangle : hull.mesh.triangles) std::swap(triangle[1], triangle[2]);
    return hull;
  }
};

struct PartReader {
  Double3 origin;
  double scale;

  Double3 placed(const Double3& point) const { return (point - origin) * scale; }

  Fit rod(Kind kind, const Point& a, const Point& b, float radius) const {
    const Double3 from = placed(a), to = placed(b);
    return round_fit({kind, frame_around(unit_or(to - from, {0, 0, 1}))}, (from + to) / 2,
                     radius * scale, length(to - from) / 2);
  }

  Fit operator()(const Box& box) const {
    const Matrix axes = rotation_matrix(box.rotation);
    const Double3 middle = transposed_times(axes, placed(box.center));
    const Double3 half = Double3(box.half_size) * scale;
    return {{axes, middle - half, middle + half}};
  }
  Fit operator()(const Sphere& s) const { return rod(Kind::sphere, s.center, s.center, s.radius); }
  Fit operator()(const Capsule& c) const { return rod(Kind::capsule, c.a, c.b, c.radius); }
  Fit operator()(const Cylinder& c) const { return rod(Kind::cylinder, c.a, c.b, c.radius); }
  Fit operator()(const Hull& hull) const {
    std::vector<Double3> points;
    for (const Triangle& triangle : hull.mesh.triangles) {
      for (const std::uint32_t corner : triangle) {
        points.push_back(placed(hull.mesh.vertices[corner]));
      }
    }
    return exact_hull_fit(points);
  }
};

}  // namespace

Result<std::vector<Part>> stored_parts(const UnitMesh& mesh, const Sealed& sealed,
                                       std::size_t hull_vertices) {
  std::vector<std::size_t> order(sealed.fits.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, [&](auto i) { return sealed.fits[i].area(); });

  std::vector<Part> parts;
  for (const std::size_t index : order) {
    const Fit& fit = sealed.fits[index];
    const Result<Part> part = stored_part(mesh, fit, sealed.contents[index], hull_vertices);
    if (!part) return part.error();
    parts.push_back(*part);
    if (fit.symmetry.has_twin()) parts.push_back(std::visit(Reflector{mesh.rounding()}, *part));
  }
  return parts;
}

std::vector<Fit> fits_of(const UnitMesh& mesh, std::span<const Part> parts) {
  std::vector<Fit> fits;
  fits.reserve(parts.size());
  const PartReader reader{mesh.point_in_model({}), mesh.length_from_model(1)};
  for (const Part& part : parts) fits.push_back(std::visit(reader, part));
  return fits;
}

Fit fit_of(const Part& part) { return std::visit(PartReader{{}, 1}, part); }

}  // namespace nestbox::detail::baking
