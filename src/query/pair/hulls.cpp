// The expanding polytope algorithm (van den Bergen 2001). A polytope inside b - a grows at its face
// nearest to zero, until that face is one of b - a itself.
#include "query/pair/hulls.hpp"

#include <limits>
#include <span>
#include <tuple>

namespace nestbox::detail {
namespace {

/// Finds a model's farthest point along a direction, by branch and bound.
class Farthest {
 public:
  Farthest(const Posed& shape, const Double3& direction) : shape_(shape), direction_(direction) {
    if (shape.model == nullptr) {
      consider(0);
    } else {
      descend(shape.model->tree.root);
    }
  }

  [[nodiscard]] Double3 point() const { return point_; }

 private:
  void consider(PartSlot slot) {
    const Double3 corner = shape_.piece(slot).support(direction_);
    const double height = dot(corner, direction_);
    if (std::tie(height, corner.x, corner.y, corner.z) >
        std::tie(height_, point_.x, point_.y, point_.z)) {
      height_ = height, point_ = corner;
    }
  }

  void descend(Ref ref) {
    if (ref.is_leaf()) {
      for (int lane = 0; lane < ref.count(); ++lane) consider(ref.index() * width + lane);
      return;
    }
    const Node& node = shape_.model->tree.nodes[ref.index()];
    const Double3 up = times(direction_, shape_.scale);
    std::array<double, width> tops{};
    for (int lane = 0; lane < ref.count(); ++lane) {
      const Double3 top = max(times(node.low().get(lane), up), times(node.high().get(lane), up));
      tops[lane] = top.x + top.y + top.z;
    }
    for (;;) {
      const auto highest = std::max_element(tops.begin(), tops.begin() + ref.count());
      if (*highest <= height_ - double_error * shape_.reach) return;
      *highest = lowest;
      descend(node.children[highest - tops.begin()]);
    }
  }

  static constexpr double lowest = -std::numeric_limits<double>::infinity();

  const Posed& shape_;
  Double3 direction_, point_;
  double height_ = lowest;
};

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

HullPush hull_push(const Pair& pair) {
  HullPush best{std::numeric_limits<double>::infinity(), {}};
  const auto farthest = [&](const Double3& normal) {
    const Double3 of_a = Farthest(pair.a, transposed_times(pair.turn, -normal)).point();
    const Double3 point = Farthest(pair.b, normal).point() - pair.from_a(of_a);
    if (dot(point, normal) < best.depth) best = {dot(point, normal), normal};
    return point;
  };

  const Double3 first = farthest({0.48, 0.6, 0.64}), second = farthest({-0.48, -0.6, -0.64});
  const Double3 across = perpendicular(second - first);
  const Double3 left = farthest(across), right = farthest(-across);
  Polytope polytope({first, second, dot(left + right - first * 2, across) > 0 ? left : right});

  const double noise = 64 * double_error * (pair.a.reach + pair.b.reach);
  for (;;) {
    const Polytope::Face face = polytope.nearest();
    const Double3 point = farthest(face.normal);
    if (best.depth <= face.height + 2 * noise || !polytope.grow_to(point, noise)) break;
  }
  return {best.depth + pair.a.radius + pair.b.radius, best.normal};
}

}  // namespace nestbox::detail
