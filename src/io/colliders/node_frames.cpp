#include "io/colliders/node_frames.hpp"

#include "math/oriented_box.hpp"
#include "math/tessellation.hpp"
#include "text/errors.hpp"

namespace nestbox::detail {
namespace {

double signed_scale(const Matrix& m) { return dot(cross(m[0], m[1]), m[2]); }

double cosine_between(const Double3& a, const Double3& b) {
  return std::abs(dot(unit_or(a, {}), unit_or(b, {})));
}

/// No less than the most that the map stretches any vector, by Gershgorin's bound on the
/// eigenvalues of its Gram matrix. It is exact when the columns are at right angles.
double largest_stretch(const Matrix& m) {
  return std::sqrt(largest(aligned_half_size(transposed(m) * m)));
}

/// Infinite if it is too large, which Model::from_parts then refuses.
float size_in_float(double size) {
  return size <= std::numeric_limits<float>::max() ? rounded_up(size) : infinity;
}

struct Carrier {
  const NodeFrame& frame;

  [[nodiscard]] Point place(const Double3& point) const {
    return to_point(frame.origin + frame.linear * point);
  }
  [[nodiscard]] float stretched(float radius) const {
    return size_in_float(radius * largest_stretch(frame.linear));
  }

  Result<Part> operator()(const Box& box) const {
    const Matrix edges = frame.linear * rotation_matrix(box.rotation);
    if (std::max({cosine_between(edges[0], edges[1]), cosine_between(edges[1], edges[2]),
                  cosine_between(edges[2], edges[0])}) > shear_tolerance) {
      return (*this)(Hull{tessellated(box)});
    }
    const Double3 x = unit_or(edges[0], {1, 0, 0});
    const Double3 z = unit_or(cross(x, edges[1]), perpendicular(x));
    const Quat rotation = to_quat({{x, cross(z, x), z}});
    const Double3 half =
        aligned_half_size(transposed(rotation_matrix(rotation)) * scaled(edges, box.half_size));
    return Part{Box{place(box.center),
                    {size_in_float(half.x), size_in_float(half.y), size_in_float(half.z)},
                    rotation}};
  }

  Result<Part> operator()(const Sphere& sphere) const {
    return Part{Sphere{place(sphere.center), stretched(sphere.radius)}};
  }

  Result<Part> operator()(const Capsule& capsule) const {
    return Part{Capsule{place(capsule.a), place(capsule.b), stretched(capsule.radius)}};
  }

  Result<Part> operator()(const Cylinder& cylinder) const {
    const Matrix axes = frame.linear * frame_between(cylinder.a, cylinder.b);
    if (std::max(cosine_between(axes[0], axes[2]), cosine_between(axes[1], axes[2])) >
        shear_tolerance) {
      return Error{ErrorCode::unsupported,
                   "its node would shear this cylinder: use a hull, or give the node equal scales"};
    }
    // The caps may still slant by what the matrix was rounded to, and must stay inside.
    const Double3 along = unit_or(axes[2], {});
    const Double3 rim =
        along * (cylinder.radius * std::hypot(dot(along, axes[0]), dot(along, axes[1])));
    return Part{Cylinder{to_point(Double3(place(cylinder.a)) - rim),
                         to_point(Double3(place(cylinder.b)) + rim), stretched(cylinder.radius)}};
  }

  Result<Part> operator()(Hull hull) const {
    for (Vec3& vertex : hull.mesh.vertices) {
      const Double3 placed = place(vertex);
      if (largest(abs(placed)) > std::numeric_limits<float>::max())
        return malformed("its node carries this part too far for a float");
      vertex = to_vec3(placed);
    }
    if (signed_scale(frame.linear) < 0) {
      for (Triangle& triangle : hull.mesh.triangles) std::swap(triangle[1], triangle[2]);
    }
    return Part{std::move(hull)};
  }
};

}  // namespace

Result<NodeFrame> node_frame(const std::array<double, 16>& m) {
  if (m[3] != 0 || m[7] != 0 || m[11] != 0 || std::abs(m[15] - 1) > shear_tolerance) {
    return malformed(R"("matrix" goes column by column: elements 12, 13 and 14 are the position, )"
                     "and 3, 7, 11 and 15 must be 0, 0, 0 and 1");
  }
  const Matrix linear{{{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}}}};
  if (signed_scale(linear) == 0) return malformed(R"("matrix" has a scale of zero)");
  return NodeFrame{linear, {m[12], m[13], m[14]}};
}

Result<Part> to_model_space(const Part& part, const NodeFrame& frame) {
  return std::visit(Carrier{frame}, part);
}

}  // namespace nestbox::detail
