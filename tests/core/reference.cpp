#include "core/reference.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace reference {
namespace {

constexpr double never = nestbox::infinity;

std::array<Vector, 3> world_axes() { return {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}; }

/// Drops the passages that begin before an earlier one has ended.
void keep_entries(std::vector<Passage>& passages) {
  double reached = -never;
  std::vector<Passage> entries;
  for (const Passage& passage : passages) {
    if (passage.enter > reached) entries.push_back(passage);
    reached = std::max(reached, passage.exit);
  }
  passages = entries;
}

}  // namespace

Vector operator+(const Vector& a, const Vector& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
Vector operator-(const Vector& a, const Vector& b) { return a + b * -1; }
Vector operator*(const Vector& v, double s) { return {v.x * s, v.y * s, v.z * s}; }
double dot(const Vector& a, const Vector& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
Vector cross(const Vector& a, const Vector& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
double length(const Vector& v) { return std::sqrt(dot(v, v)); }
Vector unit(const Vector& v) { return v * (1 / length(v)); }

Vector rotated(const nestbox::Quat& q, const Vector& v) {
  const Vector axis{q.x, q.y, q.z};
  const double w = q.w;
  return v + cross(axis, cross(axis, v) + v * w) * (2 / (dot(axis, axis) + w * w));
}

Vector carried(const nestbox::Transform& pose, const Vector& v) {
  return rotated(pose.rotation, {v.x * pose.scale.x, v.y * pose.scale.y, v.z * pose.scale.z});
}

nestbox::Point placed(const nestbox::Transform& pose, const Vector& v) {
  return (carried(pose, v) + pose.position).point();
}

std::array<Vector, 8> corners_of(const nestbox::Box& box) {
  std::array<Vector, 8> corners;
  for (int i = 0; i < 8; ++i) {
    const auto side = [&](int bit) { return (i & bit) != 0 ? 1.0 : -1.0; };
    corners[i] = placed({box.center, box.rotation, box.half_size}, {side(1), side(2), side(4)});
  }
  return corners;
}

Scene::Scene(const nestbox::Mesh& mesh, const nestbox::Transform& pose) : position_(pose.position) {
  for (const nestbox::Triangle& triangle : mesh.triangles) {
    auto& corners = triangles_.emplace_back();
    for (int i = 0; i < 3; ++i) corners[i] = carried(pose, mesh.vertices[triangle[i]]);

    const Vector normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
    std::vector<Vector> axes{normal};
    for (int i = 0; i < 3; ++i) {
      const Vector edge = corners[(i + 1) % 3] - corners[i];
      axes.push_back(cross(normal, edge));
      if (length(normal) > 0) continue;
      axes.push_back(world_axes()[i]);
      for (const Vector& axis : world_axes()) axes.push_back(cross(axis, edge));
    }
    add_part(corners, axes);
  }
}

Scene::Scene(std::span<const nestbox::Box> boxes, const nestbox::Transform& pose)
    : position_(pose.position) {
  for (const nestbox::Box& box : boxes) {
    std::array corners = corners_of(box);
    for (Vector& corner : corners) corner = carried(pose, corner);
    std::array edges = world_axes();
    for (Vector& edge : edges) edge = carried(pose, rotated(box.rotation, edge));
    const auto [x, y, z] = edges;
    add_part(corners, std::array{cross(y, z), cross(z, x), cross(x, y)});
  }
}

void Scene::add_part(std::span<const Vector> corners, std::span<const Vector> axes) {
  std::vector<Slab>& slabs = parts_.emplace_back();
  for (const Vector& axis : axes) {
    Slab& slab = slabs.emplace_back(Slab{axis, never, -never});
    for (const Vector& corner : corners) {
      slab.low = std::min(slab.low, dot(axis, corner));
      slab.high = std::max(slab.high, dot(axis, corner));
    }
  }
}

double Scene::winding(const nestbox::Point& point) const {
  const Vector eye = point - position_;
  double sum = 0;
  for (const auto& corners : triangles_) {
    const Vector a = corners[0] - eye, b = corners[1] - eye, c = corners[2] - eye;
    const double to_a = length(a), to_b = length(b), to_c = length(c);
    sum += std::atan2(dot(a, cross(b, c)),
                      to_a * to_b * to_c + dot(a, b) * to_c + dot(b, c) * to_a + dot(c, a) * to_b);
  }
  return std::abs(sum) / (2 * std::numbers::pi);
}

bool Scene::touches(std::uint32_t part, const nestbox::Point& point, double margin) const {
  return std::ranges::all_of(parts_.at(part), [&](const Slab& slab) {
    const double along = dot(slab.axis, point - position_);
    return std::max(slab.low - along, along - slab.high) <= margin * length(slab.axis);
  });
}

bool Scene::touches_any(const nestbox::Point& point, double margin) const {
  for (std::uint32_t part = 0; part < parts_.size(); ++part) {
    if (touches(part, point, margin)) return true;
  }
  return false;
}

std::vector<Passage> Scene::passages(const nestbox::Ray& ray) const {
  std::vector<Passage> found;
  for (std::uint32_t part = 0; part < parts_.size(); ++part) {
    Passage passage{0, never, {}, part};
    Vector face = parts_[part][0].axis;
    for (const auto& [axis, low, high] : parts_[part]) {
      const double start = dot(axis, ray.origin - position_), speed = dot(axis, ray.direction);
      if (speed == 0) {
        if (start < low || start > high) passage.exit = -never;
        continue;
      }
      const double enter = ((speed > 0 ? low : high) - start) / speed;
      if (enter > passage.enter && triangles_.empty()) face = axis;
      passage.enter = std::max(passage.enter, enter);
      passage.exit = std::min(passage.exit, ((speed > 0 ? high : low) - start) / speed);
    }
    if (passage.enter > passage.exit || static_cast<float>(passage.enter) > ray.max_t) continue;
    if (const double facing = dot(face, ray.direction); facing != 0) {
      passage.normal = unit(face) * (facing > 0 ? -1 : 1);
    }
    found.push_back(passage);
  }
  std::ranges::sort(found, {}, [](const Passage& passage) {
    return std::pair(static_cast<float>(passage.enter), passage.part);
  });
  if (triangles_.empty()) keep_entries(found);
  return found;
}

nestbox::Point Scene::point_on(std::uint32_t part, double u, double v) const {
  const auto& [a, b, c] = triangles_.at(part);
  return (a * (1 - u - v) + b * u + c * v + position_).point();
}

Vector offset_from_axis(const nestbox::Capsule& capsule, const Vector& point) {
  const Vector axis = Vector(capsule.b) - capsule.a, offset = point - capsule.a;
  const double square = dot(axis, axis);
  return offset - axis * (square > 0 ? std::clamp(dot(offset, axis) / square, 0.0, 1.0) : 0);
}

// The distance is convex in t, so a ternary search finds its least, and bisection its first zero.
std::optional<double> first_time_in(const nestbox::Capsule& capsule, const nestbox::Ray& ray,
                                    double latest) {
  const nestbox::Capsule from_origin{(Vector(capsule.a) - ray.origin).point(),
                                     (Vector(capsule.b) - ray.origin).point()};
  const auto gap = [&](double t) {
    return length(offset_from_axis(from_origin, Vector(ray.direction) * t)) - capsule.radius;
  };
  if (gap(0) <= 0) return 0;
  double in = latest;
  for (double early = 0; in - early > 1e-14 * latest;) {
    const double third = (in - early) / 3;
    gap(early + third) < gap(in - third) ? in -= third : early += third;
  }
  if (gap(in) > 0) return std::nullopt;
  for (double out = 0; in - out > 1e-15 * latest;) {
    const double middle = (in + out) / 2;
    (gap(middle) > 0 ? out : in) = middle;
  }
  return in <= ray.max_t ? std::optional(in) : std::nullopt;
}

}  // namespace reference
