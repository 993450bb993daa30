// Sutherland and Hodgman (1974), against planes that are parallel to the normal.
#include "convex/clipping.hpp"

#include <algorithm>

#include "math/tolerances.hpp"

namespace nestbox::detail {

namespace {

template <std::size_t Capacity>
struct Polygon {
  std::array<Double3, Capacity> corners;
  int count = 0;

  void add(const Double3& corner) {
    if (count < static_cast<int>(corners.size())) corners[count++] = corner;
  }
  [[nodiscard]] Double3 normal() const {
    return count < 3
               ? Double3{}
               : unit_or(normal_of({corners[0], corners[count / 3], corners[2 * count / 3]}), {});
  }

  /// What lies on the side of the plane that `inward` points to.
  [[nodiscard]] Polygon cut(const Double3& origin, const Double3& inward) const {
    Polygon rest;
    for (int i = 0; i < count; ++i) {
      const Double3 &from = corners[i], &to = corners[(i + 1) % count];
      const double start = dot(from - origin, inward), end = dot(to - origin, inward);
      if (start >= 0) rest.add(from);
      const bool repeats_edge = count == 2 && i == 1;
      if (start * end < 0 && !repeats_edge) rest.add(from + (to - from) * (start / (start - end)));
    }
    return rest;
  }
};

/// A part, and the direction in which it meets the other.
struct Facing {
  const Convex& part;
  Double3 direction;
  std::span<const std::uint32_t> facet{};  // Of a hull: the corners of the face that it shows.

  /// Of the facets at a hull's farthest vertex, it takes the one that is turned most that way.
  Facing(const Convex& convex, const Double3& toward) : part(convex), direction(toward) {
    if (part.hull == nullptr) return;
    const Double3& top = part.hull->vertices[part.hull->farthest(part.normal_to_cube(toward))];
    const Matrix normals = part.normals_from_cube();
    facet = part.hull->facets[0].corners;
    double best = -1;
    for (const Polytope::Facet& each : part.hull->facets) {
      if (each.offset - dot(each.normal, top) > max_facet_flatness) continue;
      const double cosine = dot(unit_or(normals * each.normal, {}), toward);
      if (cosine > best) best = cosine, facet = each.corners;
    }
  }

  [[nodiscard]] std::size_t most_corners() const { return part.hull != nullptr ? facet.size() : 4; }
};

/// The face of a box or a hull that is turned most toward the other part, or the whole of any other
/// core.
template <class Polygon>
Polygon face_of(const Facing& side) {
  const Convex& part = side.part;
  const Double3& direction = side.direction;
  if (part.hull != nullptr) {
    Polygon face;
    for (const std::uint32_t corner : side.facet)
      face.add(part.from_cube(part.hull->vertices[corner]));
    return face;
  }
  if (part.corner_count > 1) return {{part.corners[0], part.corners[1], part.corners[2]}, 3};
  const Double3& center = part.corners[0];
  if (part.is_segment()) return {{center - part.spans[0], center + part.spans[0]}, 2};
  const auto facing = [&](int i) {
    return std::abs(
        dot(unit_or(cross(part.spans[(i + 1) % 3], part.spans[(i + 2) % 3]), {}), direction));
  };
  const Double3 facings{facing(0), facing(1), facing(2)};
  // A box that is only a line has no face. The span that is dropped must then be an empty one.
  const int axis = largest(facings) > 0
                       ? largest_axis(facings)
                       : largest_axis(-Double3{l1_norm(part.spans[0]), l1_norm(part.spans[1]),
                                               l1_norm(part.spans[2])});
  const Double3 middle =
      center + part.spans[axis] * std::copysign(1.0, dot(part.spans[axis], direction));
  const Double3 &u = part.spans[(axis + 1) % 3], &v = part.spans[(axis + 2) % 3];
  return {{middle - u - v, middle + u - v, middle + u + v, middle - u + v}, 4};
}

/// The polygon's edge that is farthest along `direction`.
template <class Polygon>
Polygon edge_toward(const Polygon& polygon, const Double3& direction) {
  const auto height = [&](int i) {
    return dot(polygon.corners[i] + polygon.corners[(i + 1) % polygon.count], direction);
  };
  int best = 0;
  for (int i = 1; i < polygon.count; ++i) best = height(i) > height(best) ? i : best;
  return {{polygon.corners[best], polygon.corners[(best + 1) % polygon.count]}, 2};
}

template <class Polygon>
Polygon clipped_by_face(Polygon incident, const Polygon& face, const Double3& normal) {
  const Double3 up = normal * std::copysign(1.0, dot(face.normal(), normal));
  for (int i = 0; i < face.count; ++i) {
    incident = incident.cut(face.corners[i],
                            cross(up, face.corners[(i + 1) % face.count] - face.corners[i]));
  }
  return incident;
}

template <std::size_t Capacity>
void clip_faces(const Facing& side_a, const Facing& side_b, double margin,
                FixedVector<ClippedPoint, Capacity>& points) {
  using Face = Polygon<Capacity>;
  const Convex &a = side_a.part, &b = side_b.part;
  const Double3& normal = side_b.direction;
  const Face of_a = face_of<Face>(side_a), of_b = face_of<Face>(side_b);
  // The incident corners are on a's core if `side` is 1, and on b's if it is -1.
  const auto add = [&](const Face& incident, const Double3& origin, const Double3& plane,
                       double side) {
    for (int i = 0; i < incident.count; ++i) {
      const Double3& corner = incident.corners[i];
      const double depth =
          side * dot(origin - corner, plane) / dot(normal, plane) + a.radius + b.radius;
      if (depth >= -margin)
        points.push_back(
            {corner + normal * (side * (depth / 2 - (side > 0 ? a.radius : b.radius))), depth});
    }
  };
  const double facing_a = std::abs(dot(of_a.normal(), normal)),
               facing_b = std::abs(dot(of_b.normal(), normal));
  if (facing_b > reference_face_cosine && facing_b >= facing_a) {
    return add(clipped_by_face(of_a, of_b, normal), of_b.corners[0], of_b.normal(), 1);
  }
  if (facing_a > reference_face_cosine) {
    return add(clipped_by_face(of_b, of_a, normal), of_a.corners[0], of_a.normal(), -1);
  }
  const Face edge = edge_toward(of_a, -normal), other = edge_toward(of_b, normal);
  const Double3 along = unit_or(other.corners[1] - other.corners[0], {});
  const Double3 plane = cross(along, cross(normal, along));
  const Double3 own = edge.corners[1] - edge.corners[0];
  if (!(std::abs(dot(unit_or(own, {}), along)) > same_surface_cosine &&
        dot(plane, normal) > same_surface_cosine))
    return;
  const Double3 side = cross(along, plane),
                offset = side * (edge_offset_share * (length(own) + a.radius + b.radius));
  const Double3& start = other.corners[0];
  add(edge.cut(start, along)
          .cut(other.corners[1], -along)
          .cut(start - offset, side)
          .cut(start + offset, -side),
      start, plane, 1);
}

/// Large facets may give more points than there is room for. This keeps the deepest, and then each
/// time the one that is farthest from those kept.
[[gnu::noinline]] void clip_large_faces(const Facing& a, const Facing& b, double margin,
                                        ClippedPoints& points) {
  FixedVector<ClippedPoint, 2 * max_facet_corners> all;
  clip_faces(a, b, margin, all);
  const auto merit = [&](const ClippedPoint& each) {
    if (points.empty()) return each.depth;
    double nearest = infinity;
    for (const ClippedPoint& kept : points)
      nearest = std::min(nearest, length_squared(each.point - kept.point));
    return nearest;
  };
  while (!all.empty() && !points.is_full()) {
    const ClippedPoint* next = std::ranges::max_element(all, {}, merit);
    points.push_back(*next);
    all.remove(next - all.begin());
  }
}

}  // namespace

void clip(const Convex& a, const Convex& b, const Double3& normal, double margin,
          ClippedPoints& points) {
  if (a.is_point() || b.is_point()) return;
  const Facing side_a(a, -normal), side_b(b, normal);
  side_a.most_corners() + side_b.most_corners() > ClippedPoints::capacity
      ? clip_large_faces(side_a, side_b, margin, points)
      : clip_faces(side_a, side_b, margin, points);
}

}  // namespace nestbox::detail
