// A fan where that is right, and otherwise ear clipping in the view along the face's normal. Taking
// the smallest ear first keeps triangles compact, so that each ear's test looks at few corners.
#include "io/meshes/triangulate.hpp"

#include <functional>
#include <queue>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "io/meshes/corner_tree.hpp"
#include "math/vector.hpp"

namespace nestbox::detail {
namespace {

struct Outline {
  std::span<const Vec3> vertices;
  std::span<const std::uint32_t> corners;

  /// From the first corner to another.
  [[nodiscard]] Double3 spoke(std::size_t corner) const {
    return Double3(vertices[corners[corner]]) - vertices[corners[0]];
  }

  /// Newell's normal, which is sound for concave and bent faces.
  [[nodiscard]] Double3 normal() const {
    Double3 sum;
    for (std::size_t i = 2; i < corners.size(); ++i) sum += cross(spoke(i - 1), spoke(i));
    return sum;
  }
};

/// Whether the spokes turn steadily one way, through less than half a turn.
bool is_fan(const Outline& outline, const Double3& normal) {
  for (std::size_t i = 2; i < outline.corners.size(); ++i) {
    const Double3 sideways = cross(outline.spoke(i), normal);
    if (dot(outline.spoke(i - 1), sideways) <= 0 || dot(outline.spoke(1), sideways) <= 0) {
      return false;
    }
  }
  return true;
}

/// Slides the corners along the normal onto a coordinate plane, where they run counterclockwise.
/// For a face that is parallel to that plane, nothing is rounded.
std::vector<PlanePoint> flattened(const Outline& outline, const Double3& normal) {
  const int up = largest_axis(abs(normal));
  int x = (up + 1) % 3, y = (up + 2) % 3;
  if (normal[up] < 0) std::swap(x, y);
  const Double3 slope = normal / normal[up];

  std::vector<PlanePoint> points(outline.corners.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Double3 spoke = outline.spoke(i);
    const Double3 slid = spoke - slope * spoke[up];
    points[i] = {slid[x], slid[y]};
  }
  return points;
}

class EarClipper {
 public:
  explicit EarClipper(std::vector<PlanePoint> points)
      : points_(std::move(points)), tree_(points_), links_(points_.size()) {
    const auto count = static_cast<std::uint32_t>(points_.size());
    for (std::uint32_t i = 0; i < count; ++i)
      links_[i] = {(i + count - 1) % count, (i + 1) % count};
    for (std::uint32_t i = 0; i < count; ++i) enqueue(i);
  }

  /// Cuts off the best corner, and returns the triangle that it made with its neighbors.
  Triangle clip() {
    const std::uint32_t corner = choose();
    const Link link = links_[corner];
    links_[corner].version = clipped;
    links_[link.before].after = link.after;
    links_[link.after].before = link.before;
    enqueue(link.before);
    enqueue(link.after);
    return {link.before, corner, link.after};
  }

  /// A few outlines take quadratic time, such as one that keeps returning to the same spot. This
  /// stops them after some seconds, which none of under 20,000 corners has been seen to need.
  [[nodiscard]] bool is_hopeless() const { return tree_.visits() > 500'000'000; }

 private:
  static constexpr std::uint32_t clipped = ~0U;

  struct Link {
    std::uint32_t before, after;
    std::uint32_t version = 0;  // Counts changes of neighbor, which outdate a Candidate.
  };

  /// Best first. Only a face that crosses itself runs out of the first two.
  enum class Rank { spike, convex, blocked, reflex };

  struct Candidate {
    Rank rank;
    double diagonal_squared;
    std::uint32_t corner, version;

    friend bool operator>(const Candidate& a, const Candidate& b) {
      return std::tie(a.rank, a.diagonal_squared, a.corner) >
             std::tie(b.rank, b.diagonal_squared, b.corner);
    }
  };

  [[nodiscard]] PlaneTriangle ear_at(std::uint32_t corner) const {
    return {points_[links_[corner].before], points_[corner], points_[links_[corner].after]};
  }

  void enqueue(std::uint32_t corner) {
    const auto [a, b, c] = ear_at(corner);
    const double area = turn(a, b, c);
    // Where the outline stalls or doubles back, the corner can go without changing what is covered.
    // A corner on a straight edge stays, as a neighboring face needs it.
    const bool goes_on = (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y) > 0;
    const Rank rank = area > 0 ? Rank::convex : area < 0 || goes_on ? Rank::reflex : Rank::spike;
    const double dx = c.x - a.x, dy = c.y - a.y;
    queue_.push({rank, dx * dx + dy * dy, corner, ++links_[corner].version});
  }

  std::uint32_t choose() {
    while (true) {
      Candidate best = queue_.top();
      queue_.pop();
      if (best.version != links_[best.corner].version) continue;
      if (best.rank != Rank::convex || !is_blocked(best.corner)) return best.corner;
      best.rank = Rank::blocked;
      queue_.push(best);
    }
  }

  bool is_blocked(std::uint32_t corner) {
    const PlaneTriangle ear = ear_at(corner);
    const Link& link = links_[corner];
    return tree_.any_near(ear, [&](std::uint32_t other) {
      return other != corner && other != link.before && other != link.after &&
             links_[other].version != clipped && intrudes(other, ear);
    });
  }

  /// A corner that only touches the ear's two outer sides, as the far side of a bridge does, is in
  /// the way only if one of its edges leads inside.
  [[nodiscard]] bool intrudes(std::uint32_t corner, const PlaneTriangle& ear) const {
    const auto sides = [&](const PlanePoint& p) {
      return Double3{turn(ear[0], ear[1], p), turn(ear[1], ear[2], p), turn(ear[2], ear[0], p)};
    };
    const Double3 own = sides(points_[corner]);
    if (smallest(own) < 0) return false;
    if (own.x > 0 && own.y > 0) return true;

    const auto leads_inside = [&](std::uint32_t neighbor) {
      return smallest(max(own, sides(points_[neighbor]))) > 0;
    };
    return leads_inside(links_[corner].before) || leads_inside(links_[corner].after);
  }

  std::vector<PlanePoint> points_;
  CornerTree tree_;
  std::vector<Link> links_;
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> queue_;
};

}  // namespace

Result<void> triangulate(std::span<const Vec3> vertices, std::span<const std::uint32_t> corners,
                         std::span<Triangle> triangles) {
  const Outline outline{vertices, corners};
  const Double3 normal = outline.normal();
  if (normal == Double3{} || is_fan(outline, normal)) {
    for (std::size_t i = 0; i < triangles.size(); ++i) {
      triangles[i] = {corners[0], corners[i + 1], corners[i + 2]};
    }
    return {};
  }

  EarClipper clipper(flattened(outline, normal));
  for (Triangle& triangle : triangles) {
    const Triangle ear = clipper.clip();
    triangle = {corners[ear[0]], corners[ear[1]], corners[ear[2]]};
    if (clipper.is_hopeless()) {
      return Error{ErrorCode::too_large, "a face of " + std::to_string(corners.size()) +
                                             " corners is too tangled to cut into triangles"};
    }
  }
  return {};
}

}  // namespace nestbox::detail
