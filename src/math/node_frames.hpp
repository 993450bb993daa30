// Carries parts from the frame of a node or a bone into model space.
#pragma once

#include <nestbox/scene.hpp>

#include "math/oriented_box.hpp"
#include "math/tessellation.hpp"

namespace nestbox::detail {

/// An affine map.
struct NodeFrame {
  Matrix linear{};
  Double3 origin{};

  [[nodiscard]] double determinant() const { return dot(cross(linear[0], linear[1]), linear[2]); }

  friend Double3 operator*(const NodeFrame& frame, const Double3& point) {
    return frame.origin + frame.linear * point;
  }
  friend NodeFrame operator*(const NodeFrame& outer, const NodeFrame& inner) {
    return {outer.linear * inner.linear, outer * inner.origin};
  }
};

/// From a 4 x 4 matrix, column by column.
template <class Real>
NodeFrame frame_of(const std::array<Real, 16>& m) {
  return {{{{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}}}}, {m[12], m[13], m[14]}};
}

inline Matrix4 matrix_of(const NodeFrame& frame) {
  const Vec3 x = to_vec3(frame.linear[0]), y = to_vec3(frame.linear[1]),
             z = to_vec3(frame.linear[2]), at = to_vec3(frame.origin);
  return {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, at.x, at.y, at.z, 1};
}

/// The determinant must not be zero.
inline NodeFrame inverse_of(const NodeFrame& frame) {
  const Matrix& m = frame.linear;
  const double size = frame.determinant();
  const Matrix back =
      transposed({{cross(m[1], m[2]) / size, cross(m[2], m[0]) / size, cross(m[0], m[1]) / size}});
  return {back, -(back * frame.origin)};
}

/// The rotation that keeps the first axis of a map, and the plane of its first two.
inline Matrix rotation_in(const Matrix& m) {
  const Double3 x = unit_or(m[0], {1, 0, 0});
  const Double3 z = unit_or(cross(x, m[1]), perpendicular(x));
  return {{x, cross(z, x), z}};
}

inline bool are_askew(const Double3& a, const Double3& b) {
  return std::abs(dot(unit_or(a, {}), unit_or(b, {}))) > shear_tolerance;
}

/// True if the map takes some two axes off their right angle.
inline bool shears(const Matrix& m) {
  return are_askew(m[0], m[1]) || are_askew(m[1], m[2]) || are_askew(m[2], m[0]);
}

/// True if the map leaves the cylinder's ends askew to its axis.
inline bool slants(const Cylinder& cylinder, const Matrix& linear) {
  const Matrix axes = linear * frame_between(cylinder.a, cylinder.b);
  return are_askew(axes[0], axes[2]) || are_askew(axes[1], axes[2]);
}

struct PartCarrier {
  const NodeFrame& frame;

  /// Infinite if it is too large, which Model::from_parts then refuses.
  static float size_in_float(double size) {
    return size <= std::numeric_limits<float>::max() ? rounded_up(size) : infinity;
  }

  [[nodiscard]] Point place(const Double3& point) const { return to_point(frame * point); }

  /// By Gershgorin's bound on the eigenvalues of the Gram matrix, which is exact without shear.
  [[nodiscard]] float stretched(float radius) const {
    const Matrix gram = transposed(frame.linear) * frame.linear;
    return size_in_float(radius * std::sqrt(largest(aligned_half_size(gram))));
  }

  Part operator()(const Box& box) const {
    const Matrix edges = frame.linear * rotation_matrix(box.rotation);
    if (shears(edges)) return (*this)(Hull{tessellated(box)});
    const Quat rotation = to_quat(rotation_in(edges));
    const Double3 half =
        aligned_half_size(transposed(rotation_matrix(rotation)) * scaled(edges, box.half_size));
    return Box{place(box.center),
               {size_in_float(half.x), size_in_float(half.y), size_in_float(half.z)},
               rotation};
  }

  Part operator()(const Sphere& sphere) const {
    return Sphere{place(sphere.center), stretched(sphere.radius)};
  }

  Part operator()(const Capsule& capsule) const {
    return Capsule{place(capsule.a), place(capsule.b), stretched(capsule.radius)};
  }

  Part operator()(const Cylinder& cylinder) const {
    if (slants(cylinder, frame.linear)) return (*this)(Hull{tessellated(cylinder, smooth_sides)});
    const Double3 a = place(cylinder.a), b = place(cylinder.b);
    if (a == b) return Sphere{to_point(a), stretched(cylinder.radius)};
    // The caps may still slant by what the matrix was rounded to, and must stay inside.
    const Matrix axes = frame.linear * frame_between(cylinder.a, cylinder.b);
    const Double3 along = unit_or(axes[2], {});
    const Double3 rim =
        along * (cylinder.radius * std::hypot(dot(along, axes[0]), dot(along, axes[1])));
    return Cylinder{to_point(a - rim), to_point(b + rim), stretched(cylinder.radius)};
  }

  Part operator()(Hull hull) const {
    for (Vec3& vertex : hull.mesh.vertices) {
      const Double3 placed = frame * vertex;
      const bool fits = largest(abs(placed)) <= std::numeric_limits<float>::max();
      vertex = fits ? to_vec3(placed) : Vec3{infinity, infinity, infinity};
    }
    if (frame.determinant() < 0) {
      for (Triangle& triangle : hull.mesh.triangles) std::swap(triangle[1], triangle[2]);
    }
    return hull;
  }
};

/// A hull is mapped exactly, and so is a box, which shear turns into a hull. A round part stays
/// round, and its radius takes the largest scale. A cylinder whose ends would slant becomes a hull.
inline Part carried(const Part& part, const NodeFrame& frame) {
  const bool stays = frame.linear.columns == Matrix().columns && frame.origin == Double3();
  return stays ? part : std::visit(PartCarrier{frame}, part);
}

/// The parts in model space. Each must have a node.
inline std::vector<Part> parts_at_rest(const SceneCollider& collider) {
  std::vector<Part> parts;
  parts.reserve(collider.parts.size());
  for (std::size_t i = 0; i < collider.parts.size(); ++i) {
    const Matrix4& matrix = collider.nodes[collider.node_of_part[i]].matrix;
    parts.push_back(carried(collider.parts[i], frame_of(matrix)));
  }
  return parts;
}

/// On one node, which is the model's own frame.
inline SceneCollider without_nodes(std::span<const Part> parts, std::size_t faces) {
  return {std::vector<SceneCollider::Node>(1),
          {parts.begin(), parts.end()},
          std::vector<std::uint32_t>(parts.size()),
          faces};
}

inline bool is_model_frame(const SceneCollider::Node& node) {
  return node.name.empty() && node.index == Scene::none && node.matrix == matrix_of({});
}

/// False for what without_nodes gives.
inline bool has_nodes(const SceneCollider& collider) {
  return !std::ranges::all_of(collider.nodes, is_model_frame);
}

}  // namespace nestbox::detail
