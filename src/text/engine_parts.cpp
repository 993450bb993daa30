#include "text/engine_parts.hpp"

#include <cmath>

#include "math/matrix.hpp"

namespace nestbox::detail {
namespace {

/// MuJoCo refuses a flat shape, and in Godot bodies fall through one. This share of the longest
/// side of any part is too thin to see, and still a thousand times a float's precision.
constexpr double least_thickness = 1e-4;

float float_at_least(double value) {
  const auto nearest =
      static_cast<float>(std::min<double>(value, std::numeric_limits<float>::max()));
  return nearest < value ? std::nextafter(nearest, std::numeric_limits<float>::max()) : nearest;
}

/// How far an engine moves a point by storing it in float.
Double3 drift_of(const Point& point) { return Double3(to_vec3(point)) - point; }

/// The least rotation that lays the unit vector `from` along the line of `to`.
Quat rotation_onto(const Double3& from, const Double3& to) {
  const Double3 unit = unit_or(dot(from, to) < 0 ? -to : to, from);
  const double scalar = 1 + dot(from, unit), size = std::sqrt(2 * scalar);
  const auto [x, y, z] = to_vec3(cross(from, unit) / size);
  return {x, y, z, static_cast<float>(scalar / size)};
}

struct EngineFit {
  Double3 axis;
  double least_half_size;

  [[nodiscard]] float size(double wanted) const {
    return float_at_least(std::max(wanted, least_half_size));
  }

  EnginePart operator()(const Box& box) const {
    const Matrix axes = rotation_matrix(box.rotation);
    const Double3 half = box.half_size + abs(transposed_times(axes, drift_of(box.center)));
    return {PartKind::box, box.center, to_quat(axes), {size(half.x), size(half.y), size(half.z)}};
  }

  EnginePart operator()(const Sphere& sphere) const {
    return {.kind = PartKind::sphere,
            .center = sphere.center,
            .radius = size(sphere.radius + length(drift_of(sphere.center)))};
  }

  EnginePart operator()(const Capsule& capsule) const {
    if (capsule.a == capsule.b) return (*this)(Sphere{capsule.a, capsule.radius});
    return rod(PartKind::capsule, capsule.a, capsule.b, capsule.radius);
  }

  EnginePart operator()(const Cylinder& cylinder) const {
    return rod(PartKind::cylinder, cylinder.a, cylinder.b, cylinder.radius);
  }

  EnginePart operator()(const Hull& hull) const {
    std::variant<Box, Mesh> fitted = hull_for_engines(hull, least_half_size);
    if (const Box* box = std::get_if<Box>(&fitted)) return (*this)(*box);
    return {.kind = PartKind::hull, .hull = std::get<Mesh>(std::move(fitted))};
  }

  [[nodiscard]] EnginePart rod(PartKind kind, const Double3& a, const Double3& b,
                               double radius) const {
    const Point center = to_point((a + b) / 2);
    const Quat rotation = rotation_onto(axis, b - a);
    const Double3 along = rotation_matrix(rotation) * axis, drift = drift_of(center);
    // The rounded quaternion tilts the axis, which moves the ends sideways and lifts a flat cap.
    const double half = length(b - a) / 2, tilt = length(cross(along, unit_or(b - a, along)));
    return {.kind = kind,
            .center = center,
            .rotation = rotation,
            .radius = size(radius + length(cross(along, drift)) + half * tilt),
            .half_length = size(half + std::abs(dot(along, drift)) + radius * tilt)};
  }
};

double half_length_of(const Box& box) { return largest(box.half_size); }
double half_length_of(const Sphere& sphere) { return sphere.radius; }
template <class Rod>
double half_length_of(const Rod& rod) {
  return std::max<double>(length(Double3(rod.b) - rod.a) / 2, rod.radius);
}

}  // namespace

float EnginePart::whole_length() const {
  return float_at_least(2 * (double{half_length} + (kind == PartKind::capsule ? radius : 0)));
}

std::array<Point, 2> EnginePart::ends(const Double3& axis) const {
  const Double3 half = rotation_matrix(rotation) * axis * half_length;
  return {to_point(Double3(center) - half), to_point(Double3(center) + half)};
}

std::vector<EnginePart> parts_for_engines(std::span<const Part> parts, const Double3& axis) {
  double longest = 0;
  for (const Part& part : parts) {
    longest = std::max(longest,
                       std::visit([](const auto& shape) { return half_length_of(shape); }, part));
  }
  const EngineFit fit{axis, least_thickness * (longest > 0 ? longest : 1)};

  std::vector<EnginePart> result;
  result.reserve(parts.size());
  for (const Part& part : parts) {
    result.push_back(std::visit(fit, part));
    result.back().index = result.size() - 1;
  }
  return result;
}

}  // namespace nestbox::detail
