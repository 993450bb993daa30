// Parts as lines: the edges of those that have them, and a few circles for the round ones.
#pragma once

#include <map>

#include "math/tessellation.hpp"

namespace nestbox::picture {

class Wireframe {
 public:
  using Double3 = detail::Double3;

  explicit Wireframe(std::span<const Part> parts) {
    for (const Part& part : parts) std::visit([this](const auto& shape) { add(shape); }, part);
  }

  std::vector<std::array<Double3, 2>> lines;

 private:
  static constexpr std::uint32_t sides = detail::smooth_sides;
  /// Two triangles that meet at a smaller sine are one face, which rounding has bent.
  static constexpr double least_crease = 1e-3;

  void add(const Box& box) {
    const std::array<Double3, 8> corners = detail::corners_of(box);
    for (int corner = 0; corner < 8; ++corner) {
      for (const int axis_bit : {1, 2, 4}) {
        if ((corner & axis_bit) == 0)
          lines.push_back({corners[corner], corners[corner | axis_bit]});
      }
    }
  }

  void add(const Sphere& sphere) {
    const double radius = drawn_radius(sphere.radius);
    const Double3 x{radius, 0, 0}, y{0, radius, 0}, z{0, 0, radius};
    add_arc(sphere.center, x, y, sides);
    add_arc(sphere.center, y, z, sides);
    add_arc(sphere.center, z, x, sides);
  }

  void add(const Capsule& capsule) {
    const auto [x, y, z] = add_tube(capsule.a, capsule.b, capsule.radius).columns;
    for (const Double3& side : {x, y}) {
      add_arc(capsule.a, side, -z, sides / 2);
      add_arc(capsule.b, side, z, sides / 2);
    }
  }

  void add(const Cylinder& cylinder) { add_tube(cylinder.a, cylinder.b, cylinder.radius); }

  void add(const Hull& hull) {
    const Mesh mesh = detail::tessellated(hull);
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<Double3>> normals_at_edge;
    for (const Triangle& corners : mesh.triangles) {
      const Double3 normal = unit_or(detail::area_normal(mesh, corners), {});
      for (int i = 0; i < 3; ++i)
        normals_at_edge[std::minmax(corners[i], corners[(i + 1) % 3])].push_back(normal);
    }
    const bool is_flat = std::ranges::all_of(normals_at_edge, is_inside_a_face);
    for (const auto& edge : normals_at_edge) {
      if (is_flat || !is_inside_a_face(edge))
        lines.push_back({mesh.vertices[edge.first.first], mesh.vertices[edge.first.second]});
    }
  }

  static constexpr auto is_inside_a_face = [](const auto& edge) {
    const std::vector<Double3>& normals = edge.second;
    return normals.size() > 1 && length(cross(normals.front(), normals.back())) < least_crease;
  };

  /// Just outside the part's mesh, which would otherwise hide the lines.
  static double drawn_radius(float radius) {
    return radius * detail::circumradius(sides) * detail::circumradius(sides);
  }

  /// Starts at `center + from` and turns toward `center + toward`.
  void add_arc(const Double3& center, const Double3& from, const Double3& toward,
               std::uint32_t steps) {
    const auto place = [&](std::uint32_t step) {
      const double angle = 2 * std::numbers::pi * step / sides;
      return center + from * std::cos(angle) + toward * std::sin(angle);
    };
    for (std::uint32_t step = 0; step < steps; ++step)
      lines.push_back({place(step), place(step + 1)});
  }

  /// Returns its axes, each as long as the radius.
  detail::Matrix add_tube(const Double3& a, const Double3& b, float radius) {
    const double size = drawn_radius(radius);
    const detail::Matrix axes = scaled(detail::frame_between(a, b), {size, size, size});
    add_arc(a, axes[0], axes[1], sides);
    add_arc(b, axes[0], axes[1], sides);
    for (const Double3& side : {axes[0], axes[1], -axes[0], -axes[1]})
      lines.push_back({a + side, b + side});
    return axes;
  }
};

}  // namespace nestbox::picture
