#include "bake/calipers.hpp"

#include <algorithm>
#include <vector>

namespace nestbox::detail::baking {
namespace {

// Corners closer than this share of the polygon's size are one, since the direction of the edge
// between them would be rounding noise.
constexpr double least_edge = 1e-10;

struct Double2 {
  double x, y;

  friend Double2 operator-(const Double2& a, const Double2& b) { return {a.x - b.x, a.y - b.y}; }
  friend bool operator<(const Double2& a, const Double2& b) {
    return a.x != b.x ? a.x < b.x : a.y < b.y;
  }
  double along(const Double2& direction) const { return x * direction.x + y * direction.y; }
  Double2 left_normal() const { return {-y, x}; }
};

/// The convex hull, counterclockwise, by Andrew's monotone chain.
std::vector<Double2> convex_polygon(std::vector<Double2> points) {
  std::sort(points.begin(), points.end());
  std::vector<Double2> polygon;
  polygon.reserve(points.size() + 1);
  for (int half = 0; half < 2; ++half) {
    const std::size_t start = polygon.size();
    for (const Double2& point : points) {
      while (polygon.size() >= start + 2) {
        const Double2 edge = polygon.back() - polygon[polygon.size() - 2];
        if ((point - polygon.back()).along(edge.left_normal()) > 0) break;
        polygon.pop_back();
      }
      polygon.push_back(point);
    }
    polygon.pop_back();
    std::reverse(points.begin(), points.end());
  }
  return polygon;
}

/// The direction of a side of the smallest rectangle around the polygon, whose size is about
/// `scale`. One side always lies along an edge.
Double2 best_side(const std::vector<Double2>& polygon, double scale) {
  const std::size_t count = polygon.size();
  const double noise = least_edge * scale;
  const auto next = [&](std::size_t index) { return index + 1 == count ? 0 : index + 1; };
  const auto reach = [&](std::size_t& caliper, const Double2& direction) {
    for (std::size_t step = 0; step < count; ++step) {
      if ((polygon[next(caliper)] - polygon[caliper]).along(direction) < -noise) break;
      caliper = next(caliper);
    }
  };

  Double2 best{1, 0};
  double best_area = unbounded;
  std::size_t front = 0, top = 0, back = 0;
  for (std::size_t base = 0; base < count; ++base) {
    const Double2 edge = polygon[next(base)] - polygon[base];
    const double size = std::sqrt(edge.along(edge));
    if (size <= noise) continue;
    const Double2 side{edge.x / size, edge.y / size};
    const bool first = best_area == unbounded;
    if (first) front = base;
    reach(front, side);
    if (first) top = front;
    reach(top, side.left_normal());
    if (first) back = top;
    reach(back, {-side.x, -side.y});
    const double area = (polygon[front] - polygon[back]).along(side) *
                        (polygon[top] - polygon[base]).along(side.left_normal());
    if (area < best_area) {
      best_area = area;
      best = side;
    }
  }
  return best;
}

}  // namespace

FitBox upright_box(std::span<const Double3> points, const Double3& up) {
  const Matrix view = axes_from(up, {});
  std::vector<Double2> projection;
  projection.reserve(points.size());
  double scale = 0;
  for (const Double3& point : points) {
    const Double3 offset = point - points.front();
    projection.push_back({dot(view[0], offset), dot(view[1], offset)});
    scale = std::max(scale, largest(abs(offset)));
  }
  const Double2 side = best_side(convex_polygon(std::move(projection)), scale);
  return bounding_box(points, axes_from(up, view * Double3{side.x, side.y, 0}));
}

}  // namespace nestbox::detail::baking
