// Brute force in double. The library carries a query into a model's space; this carries every part
// out into the world, and shares no code with it. With small whole numbers it is exact.
#pragma once

#include <array>
#include <cstdint>
#include <nestbox/nestbox.hpp>
#include <optional>
#include <span>
#include <vector>

namespace reference {

struct Vector {
  double x = 0, y = 0, z = 0;

  Vector() = default;
  Vector(double x_value, double y_value, double z_value) : x(x_value), y(y_value), z(z_value) {}
  Vector(const nestbox::Vec3& v) : x(v.x), y(v.y), z(v.z) {}
  Vector(const nestbox::Point& p) : x(p.x), y(p.y), z(p.z) {}

  [[nodiscard]] nestbox::Point point() const { return {x, y, z}; }
  [[nodiscard]] nestbox::Vec3 rounded() const { return point() - nestbox::Point{}; }
};

Vector operator+(const Vector&, const Vector&);
Vector operator-(const Vector&, const Vector&);
Vector operator*(const Vector&, double);
double dot(const Vector&, const Vector&);
Vector cross(const Vector&, const Vector&);
double length(const Vector&);
Vector unit(const Vector&);

Vector rotated(const nestbox::Quat&, const Vector&);
/// Scaled and rotated, but not moved.
Vector carried(const nestbox::Transform&, const Vector&);
nestbox::Point placed(const nestbox::Transform&, const Vector&);
std::array<Vector, 8> corners_of(const nestbox::Box&);

/// Where a ray is in one part.
struct Passage {
  double enter, exit;
  Vector normal;  ///< Toward the ray; zero for a triangle that it meets edge on.
  std::uint32_t part;
};

/// A posed model.
class Scene {
 public:
  Scene(const nestbox::Mesh&, const nestbox::Transform&);
  Scene(std::span<const nestbox::Box>, const nestbox::Transform&);

  /// Of a mesh. Its magnitude only, since mirroring turns it over.
  [[nodiscard]] double winding(const nestbox::Point&) const;
  [[nodiscard]] bool touches(std::uint32_t part, const nestbox::Point&, double margin = 0) const;
  [[nodiscard]] bool touches_any(const nestbox::Point&, double margin = 0) const;
  /// Every triangle that the ray touches, or each time that it enters the union of the boxes. In
  /// the order of t as a float, then of part.
  [[nodiscard]] std::vector<Passage> passages(const nestbox::Ray&) const;
  /// The point of a triangle that has the weights u and v.
  [[nodiscard]] nestbox::Point point_on(std::uint32_t part, double u, double v) const;

 private:
  /// A convex part is where all of its slabs meet.
  struct Slab {
    Vector axis;
    double low, high;
  };
  void add_part(std::span<const Vector> corners, std::span<const Vector> axes);

  Vector position_;  // All else is measured from here.
  std::vector<std::array<Vector, 3>> triangles_;
  std::vector<std::vector<Slab>> parts_;
};

/// From the nearest point of the capsule's segment to `point`.
Vector offset_from_axis(const nestbox::Capsule&, const Vector& point);
/// The first t at which the ray is in the capsule, which must lie within `latest`.
std::optional<double> first_time_in(const nestbox::Capsule&, const nestbox::Ray&, double latest);

}  // namespace reference
