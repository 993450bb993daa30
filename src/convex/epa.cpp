// The expanding polytope algorithm (van den Bergen 2001). A polytope inside b - a grows at its face
// nearest to zero, until that face is one of b - a itself.
#include "convex/epa.hpp"

#include <cstdint>
#include <limits>
#include <span>

#include "math/nearest.hpp"

namespace nestbox::detail {
namespace {

class Polytope {
 public:
  struct Face {
    std::array<std::uint8_t, 3> corners;
    Double3 normal;
    double height;
  };

  /// A triangle, with a face on either side.
  explicit Polytope(const Corners& first) : points_{first[0], first[1], first[2]} {
    add_face(0, 1, 2), add_face(2, 1, 0);
  }

  [[nodiscard]] const Face& nearest() const {
    return *std::ranges::min_element(std::span(faces_).first(face_count_), {}, &Face::height);
  }

  /// Replaces the faces that the point is above. Returns false if there is no room for that.
  bool grow_to(const Double3& point, double noise) {
    if (point_count_ == max_points) return false;
    std::array<std::array<bool, max_points>, max_points> lost_edge{};
    const auto in_use = std::span(faces_).first(face_count_);
    face_count_ = 0;
    for (const Face& face : in_use) {
      if (dot(face.normal, point) <= face.height + noise) {
        faces_[face_count_++] = face;
        continue;
      }
      const auto [i, j, k] = face.corners;
      lost_edge[i][j] = lost_edge[j][k] = lost_edge[k][i] = true;
    }
    points_[point_count_] = point;
    for (std::uint8_t i = 0; i < point_count_; ++i) {
      for (std::uint8_t j = 0; j < point_count_; ++j) {
        if (!lost_edge[i][j] || lost_edge[j][i]) continue;
        if (face_count_ == faces_.size()) return false;
        add_face(i, j, point_count_);
      }
    }
    ++point_count_;
    return face_count_ > 0;
  }

 private:
  void add_face(std::uint8_t i, std::uint8_t j, std::uint8_t k) {
    const Double3 normal = unit_or(normal_of({points_[i], points_[j], points_[k]}),
                                   perpendicular(points_[j] - points_[i]));
    faces_[face_count_++] = {{i, j, k}, normal, dot(normal, points_[i])};
  }

  static constexpr int max_points = 96;

  std::array<Double3, max_points> points_;
  std::array<Face, 2 * max_points> faces_;
  std::uint8_t point_count_ = 3;
  std::size_t face_count_ = 0;
};

}  // namespace

Translation epa(FunctionRef<Double3(const Double3&)> support, double noise) {
  Translation best{std::numeric_limits<double>::infinity(), {}};
  const auto farthest = [&](const Double3& normal) {
    const Double3 point = support(normal);
    if (dot(point, normal) < best.depth) best = {dot(point, normal), normal};
    return point;
  };

  const Double3 first = farthest({0.48, 0.6, 0.64}), second = farthest({-0.48, -0.6, -0.64});
  const Double3 across = perpendicular(second - first);
  const Double3 left = farthest(across), right = farthest(-across);
  Polytope polytope({first, second, dot(left + right - first * 2, across) > 0 ? left : right});

  for (;;) {
    const Polytope::Face face = polytope.nearest();
    const Double3 point = farthest(face.normal);
    if (best.depth <= face.height + 2 * noise || !polytope.grow_to(point, noise)) break;
  }
  return best;
}

}  // namespace nestbox::detail
