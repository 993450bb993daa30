// The expanding polytope algorithm (van den Bergen 2001). A polytope inside b - a grows at its face
// nearest to zero, until that face is one of b - a itself. While zero is outside, that is the face
// that it is farthest above, so no GJK need come first.
#include "convex/epa.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>

#include "convex/separation.hpp"

namespace nestbox::detail {

namespace {

class ExpandingPolytope {
 public:
  struct Face {
    Double3 normal;
    double height;
    std::array<std::uint8_t, 3> corners;
  };

  /// A triangle, with a face on either side.
  ExpandingPolytope(const SupportPoint& a, const SupportPoint& b, const SupportPoint& c) {
    points_.push_back(a), points_.push_back(b), points_.push_back(c);
    add_face(0, 1, 2), add_face(2, 1, 0);
  }

  [[nodiscard]] const Face& nearest() const {
    std::size_t index = 0;
    double least = faces_[0].height;
    for (std::size_t i = 1; i < faces_.size(); ++i) {
      index = faces_[i].height < least ? i : index;
      least = std::min(least, faces_[i].height);
    }
    return faces_[index];
  }

  /// Replaces the faces that the point is above. Returns false if there is no room for that.
  bool grow_to(const SupportPoint& point, double noise) {
    if (points_.is_full()) return false;
    // An edge of two lost faces is inside the hole. The others are its horizon.
    FixedVector<std::array<std::uint8_t, 2>, max_points> horizon;
    for (std::size_t i = faces_.size(); i-- > 0;) {
      if (dot(faces_[i].normal, point.difference) <= faces_[i].height + noise) continue;
      for (int corner = 0; corner < 3; ++corner) {
        const std::uint8_t from = faces_[i].corners[corner],
                           to = faces_[i].corners[(corner + 1) % 3];
        const auto* twin = std::find(horizon.begin(), horizon.end(), std::array{to, from});
        if (twin != horizon.end()) {
          horizon.remove(twin - horizon.begin());
        } else if (horizon.is_full()) {
          return false;
        } else {
          horizon.push_back({from, to});
        }
      }
      faces_.remove(i);
    }
    points_.push_back(point);
    for (const auto& [from, to] : horizon) {
      if (faces_.is_full()) return false;
      add_face(from, to, static_cast<std::uint8_t>(points_.size() - 1));
    }
    return !horizon.empty();
  }

  /// b's share in a point of the surface. Several faces may lie in the plane that it is in.
  [[nodiscard]] std::optional<Double3> on_b(const Translation& point, double noise) const {
    const Double3 target = point.normal * point.depth;
    for (const Face& face : faces_) {
      if (face.height > point.depth + noise) continue;
      const auto [i, j, k] = face.corners;
      const Corners differences{points_[i].difference, points_[j].difference,
                                points_[k].difference};
      const Double3 weights = nearest_weights(target, differences);
      if (length_squared(weighted(differences, weights) - target) <= noise * noise) {
        return weighted({points_[i].on_b, points_[j].on_b, points_[k].on_b}, weights);
      }
    }
    return std::nullopt;
  }

 private:
  void add_face(std::uint8_t i, std::uint8_t j, std::uint8_t k) {
    const Corners corners{points_[i].difference, points_[j].difference, points_[k].difference};
    const Double3 area = normal_of(corners);
    const double square = length_squared(area);
    const Double3 normal = square > 0 ? area * (1 / std::sqrt(square))
                                      : perpendicular(corners[1] - corners[0]) * (i < k ? 1 : -1);
    faces_.push_back({normal, dot(normal, corners[0]), {i, j, k}});
  }

  static constexpr std::size_t max_points = 256;

  FixedVector<SupportPoint, max_points> points_;
  FixedVector<Face, 2 * max_points> faces_;
};

}  // namespace

EpaResult epa(FunctionRef<SupportPoint(const Double3&)> support, const Double3& guess, double apart,
              double noise) {
  Translation best{std::numeric_limits<double>::infinity(), {}};
  const auto farthest = [&](const Double3& normal) {
    const SupportPoint point = support(normal);
    if (dot(point.difference, normal) < best.depth) best = {dot(point.difference, normal), normal};
    return point;
  };

  const SupportPoint first = farthest(guess);
  if (best.depth < apart) return {best, {}};
  const SupportPoint second = farthest(-guess);
  const Double3 line = second.difference - first.difference;
  const Double3 across = unit_or(cross(line, cross(line, first.difference)), perpendicular(line));
  SupportPoint third = farthest(across);
  if (dot(third.difference - first.difference, across) <= noise) third = farthest(-across);
  ExpandingPolytope polytope(first, second, third);

  while (best.depth >= apart) {
    const ExpandingPolytope::Face face = polytope.nearest();
    const SupportPoint point = farthest(face.normal);
    if (dot(point.difference, face.normal) <= face.height + 2 * noise) {
      const Translation found{face.height, face.normal};
      return {found, polytope.on_b(found, touch_tolerance * l1_norm(line) + noise)};
    }
    if (!polytope.grow_to(point, noise)) break;
  }
  return {best, {}};
}

EpaResult epa(const Convex& a, const Convex& b, double apart) {
  const auto support = [&](const Double3& normal) {
    const Double3 on_b = b.support(normal);
    return SupportPoint{on_b - a.support(-normal), on_b};
  };
  return epa(support, unit_or(a.center() - b.center(), {0, 1, 0}), apart, noise_of(a, b));
}

}  // namespace nestbox::detail
